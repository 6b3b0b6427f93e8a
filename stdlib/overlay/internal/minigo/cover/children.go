package cover

import (
	"encoding/binary"
	"os"
	"sync/atomic"
	_ "unsafe"
)

// A test of code that calls os.Exit runs it in a copy of the tests' executable. As under Go, such a
// child's counts are added to its parent's, unless it gets as far as a report of its own. Each child
// appends a record to this file, which `minigo test` makes: the number of its counters, then each.
var childrensFile string

var hasReported atomic.Bool

//go:linkname setExitHook os.setExitHook
func setExitHook(hook func())

// ShareWithParent is called before the tests start, and so before they can change the environment.
func ShareWithParent() {
	if childrensFile = os.Getenv("MINIGO_COVER_FILE"); childrensFile != "" {
		setExitHook(appendOwnCounts)
	}
}

func ownCounts() (counts []Counter) {
	for _, count := range blocks {
		counts = append(counts, count)
	}
	return counts
}

func appendOwnCounts() {
	if hasReported.Load() {
		return
	}
	file, err := os.OpenFile(childrensFile, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return // The tests have ended, and nobody is left to read it.
	}
	defer file.Close()
	counts := ownCounts()
	// One write keeps the record whole beside those of other children.
	binary.Write(file, binary.NativeEndian, append([]Counter{Counter(len(counts))}, counts...))
}

// addChildrensCounts adds the records of children that have the same counters.
func addChildrensCounts(counts []Counter) error {
	bytes, err := os.ReadFile(childrensFile)
	if err != nil {
		return err
	}
	words := make([]Counter, len(bytes)/4)
	binary.Decode(bytes, binary.NativeEndian, words)
	for len(words) > 0 && int(words[0]) < len(words) {
		record := words[1 : 1+words[0]]
		words = words[1+len(record):]
		if len(record) != len(counts) {
			continue
		}
		for i, count := range record {
			counts[i] += min(count, ^counts[i])
		}
	}
	return nil
}
