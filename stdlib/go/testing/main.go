package testing

import (
	"flag"
	"fmt"
	"internal/process"
	"os"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"
)

// InternalTest names a test function, for the main package that `minigo test` writes.
type InternalTest struct {
	Name string
	F    func(*T)
}

// M is the whole run. A TestMain function calls its Run between setting up and tearing down.
type M struct {
	tests       []InternalTest
	benchmarks  []InternalBenchmark
	fuzzTargets []InternalFuzzTarget
	examples    []InternalExample

	deadline time.Time
	current  atomic.Pointer[round]
	ranAny   bool
	exitCode int
}

// Testing reports whether the program is being run by `minigo test`, which names it so.
func Testing() bool {
	return len(os.Args) > 0 && strings.HasSuffix(os.Args[0], ".test")
}

// InternalMain is the whole of the main function that `minigo test` writes. It never returns.
// testMain is the package's TestMain, or nil.
func InternalMain(testMain func(*M), tests []InternalTest, benchmarks []InternalBenchmark,
	fuzzTargets []InternalFuzzTarget, examples []InternalExample) {
	Init()
	m := &M{tests: tests, benchmarks: benchmarks, fuzzTargets: fuzzTargets, examples: examples}
	if testMain == nil {
		m.Run()
	} else {
		testMain(m)
	}
	os.Exit(m.exitCode)
}

// Run runs all that the flags select, prints PASS or FAIL, and returns the exit code.
func (m *M) Run() (code int) {
	if !flag.Parsed() {
		flag.Parse()
	}
	process.RunsTests = true
	defer func() { process.RunsTests = false }()
	switch {
	case options.parallel < 1:
		fmt.Fprintln(os.Stderr, "testing: -parallel can only be given a positive integer")
		code = 2
	case options.list != "":
		m.list()
	case m.runTests() && runBenchmarks(m.benchmarks):
		show("", "PASS\n", false)
	default:
		show("", "FAIL\n", false)
		code = 1
	}
	m.exitCode = code
	return code
}

func (m *M) list() {
	var names []string
	for _, test := range m.tests {
		names = append(names, test.Name)
	}
	for _, benchmark := range m.benchmarks {
		names = append(names, benchmark.Name)
	}
	for _, target := range m.fuzzTargets {
		names = append(names, target.Name)
	}
	for _, example := range m.examples {
		names = append(names, example.Name)
	}
	wanted := parsePattern("list", options.list)
	for _, name := range names {
		if wanted.match(name) == selected {
			fmt.Println(name)
		}
	}
}

// runTests runs everything but the benchmarks, to which the timeout does not apply.
func (m *M) runTests() bool {
	show("", "", false) // Takes hold of standard output before a test can replace it.
	if options.timeout > 0 {
		m.deadline = time.Now().Add(options.timeout)
		defer time.AfterFunc(options.timeout, m.timeOut).Stop()
	}
	var seeded []InternalTest
	for _, target := range m.fuzzTargets {
		seeded = append(seeded, target.asTest())
	}
	passed := true
	for _, tests := range [][]InternalTest{m.tests, seeded} {
		for i := 0; i < options.count && (passed || !options.failFast); i++ {
			passed = m.runRound(tests) && passed
		}
	}
	names := newNamer("run", options.run)
	for _, example := range m.examples {
		if _, match := names.child(&node{}, example.Name); match != excluded {
			m.ranAny = true
			passed = example.run() && passed
		}
	}
	if !m.ranAny && options.bench == "" {
		fmt.Fprintln(os.Stderr, "testing: warning: no tests to run")
	}
	return passed
}

func (m *M) runRound(tests []InternalTest) bool {
	root := newRoot(newNamer("run", options.run), m.deadline)
	m.current.Store(root.round)
	root.start(func(root *T) {
		for _, test := range tests {
			root.Run(test.Name, test.F)
		}
	})
	m.ranAny = m.ranAny || root.round.ranAny
	return !root.Failed()
}

func (m *M) timeOut() {
	message := fmt.Sprintf("test timed out after %v", options.timeout)
	if current := m.current.Load(); current != nil {
		message += "\nrunning tests:" + current.describeRunning()
	}
	debug.SetTraceback("all")
	panic(message)
}
