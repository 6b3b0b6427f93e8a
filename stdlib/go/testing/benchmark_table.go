package testing

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
)

// InternalBenchmark names a benchmark, for the main package that `minigo test` writes.
type InternalBenchmark struct {
	Name string
	F    func(b *B)
}

// A table runs the benchmarks that -bench selects, and prints a row for each.
type table struct {
	names  *namer
	suffix string // Of each row's name: GOMAXPROCS, unless that is 1.
	width  int    // Of the column of names.
	headed bool
}

func runBenchmarks(benchmarks []InternalBenchmark) bool {
	if options.bench == "" {
		return true
	}
	t := &table{names: newNamer("bench", options.bench)}
	if procs := runtime.GOMAXPROCS(0); procs != 1 {
		t.suffix = "-" + strconv.Itoa(procs)
	}
	root := &B{table: t, budget: options.benchTime, showAllocs: options.benchMem}
	root.verbose = options.verbose
	for _, benchmark := range benchmarks {
		if _, match := t.names.child(&root.node, benchmark.Name); match != excluded {
			t.width = max(t.width, len(benchmark.Name)+2*len(t.suffix)+1)
		}
	}
	for _, benchmark := range benchmarks {
		root.Run(benchmark.Name, benchmark.F)
	}
	return !root.Failed()
}

func (t *table) printHeading() {
	if t.headed {
		return
	}
	t.headed = true
	heading := "goos: " + runtime.GOOS + "\ngoarch: " + runtime.GOARCH + "\n"
	heading += "pkg: " + strings.TrimSuffix(os.Args[0], ".test") + "\n"
	processors, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(processors)) {
		if key, model, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			heading += "cpu:" + model
			break
		}
	}
	show("", heading, false)
}

func (t *table) run(parent, b *B, name string) bool {
	name, match := t.names.child(&parent.node, name)
	if match == excluded {
		return true
	}
	t.printHeading()
	b.attach(&parent.node, name)
	if b.verbose {
		show(name, name+"\n", false)
	}
	if needed := len(name) + len(t.suffix) + 1; needed > t.width {
		t.width = needed + 8
	}
	for row := 0; row < options.count; row++ {
		if b.runOnce(1); !b.measurable() || match != selected {
			break
		}
		if b.measure(); b.measurable() {
			t.printRow(b)
		}
	}
	switch output := b.takeOutput(); {
	case b.Failed(), b.Skipped() && b.verbose:
		show("", fmt.Sprintf("--- %s: %s\n%s", b.verdict(), name, output), false)
	case output != "" && !b.Skipped():
		show("", "--- BENCH: "+name+"\n"+output, false)
	}
	return !b.Failed()
}

func (t *table) printRow(b *B) {
	row := fmt.Sprintf("%-*s\t%s", t.width, b.name+t.suffix, b.result)
	if b.showAllocs {
		row += "\t" + b.result.MemString()
	}
	if output := b.takeOutput(); output != "" {
		row += "\n--- BENCH: " + b.name + t.suffix + "\n" + strings.TrimSuffix(output, "\n")
	}
	show("", row+"\n", false)
}
