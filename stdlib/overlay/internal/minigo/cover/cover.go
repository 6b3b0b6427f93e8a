// Package cover reads the counters that the loader adds to packages for -cover and -fuzz.
package cover

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// Counter is named here because an instrumented package may have its own meaning for uint32.
type Counter = uint32

// Edges guide the fuzzer. They lie together, since it compares them all after every input.
var Edges [1 << 16]byte

// A unit is one package's counters. Each has a line that reads "file:from,to statements".
type unit struct {
	counters []Counter
	lines    string
}

var units []unit

// Register adds a package, with no counters if it is not part of the program. It has a result so
// that it can be an initialiser.
func Register(counters []Counter, lines string) bool {
	units = append(units, unit{counters, lines})
	slices.SortFunc(units, func(a, b unit) int { return strings.Compare(a.lines, b.lines) })
	return true
}

// CountAtomically serves -covermode=atomic.
func CountAtomically(counter *Counter) { atomic.AddUint32(counter, 1) }

// blocks yields each block's line and its count so far.
func blocks(yield func(line string, count Counter) bool) {
	for _, u := range units {
		index := 0
		for line := range strings.Lines(u.lines) {
			var count Counter
			if u.counters != nil {
				count = atomic.LoadUint32(&u.counters[index])
			}
			if !yield(strings.TrimSuffix(line, "\n"), count) {
				return
			}
			index++
		}
	}
}

func countStatements(counts []Counter) (covered, total int) {
	for line := range blocks {
		statements, _ := strconv.Atoi(line[strings.LastIndexByte(line, ' ')+1:])
		total += statements
		if counts[0] > 0 {
			covered += statements
		}
		counts = counts[1:]
	}
	return covered, total
}

// Fraction answers testing.Coverage.
func Fraction() float64 {
	covered, total := countStatements(ownCounts())
	return float64(covered) / float64(max(total, 1))
}

// Report prints the summary, and writes the profile if one is named. Its parameters are those that
// package testing passes when the tests have ended. The first is -test.gocoverdir, by which
// `minigo test` tells the process that it started from that one's children.
func Report(shared, profile, mode, scope string, summary io.Writer, _ []string) error {
	hasReported.Store(true)
	counts := ownCounts()
	if childrensFile != "" && shared == childrensFile {
		if err := addChildrensCounts(counts); err != nil {
			return err
		}
	}
	if covered, total := countStatements(counts); total == 0 {
		fmt.Fprintln(summary, "coverage: [no statements]")
	} else {
		percent := 100 * float64(covered) / float64(total)
		fmt.Fprintf(summary, "coverage: %.1f%% of statements%s\n", percent, scope)
	}
	if profile == "" {
		return nil
	}
	text := bytes.NewBufferString("mode: " + mode + "\n")
	for line := range blocks {
		if mode == "set" {
			counts[0] = min(counts[0], 1)
		}
		fmt.Fprintln(text, line, counts[0])
		counts = counts[1:]
	}
	return os.WriteFile(profile, text.Bytes(), 0o666)
}
