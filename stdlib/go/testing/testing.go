// Package testing runs the tests, benchmarks, fuzz seeds and examples that `minigo test` finds in
// a package's _test.go files.
package testing

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"
)

// TB holds the methods that tests, benchmarks and fuzz tests share.
type TB interface {
	ArtifactDir() string
	Attr(key, value string)
	Chdir(dir string)
	Cleanup(func())
	Context() context.Context
	Error(args ...any)
	Errorf(format string, args ...any)
	Fail()
	FailNow()
	Failed() bool
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Helper()
	Log(args ...any)
	Logf(format string, args ...any)
	Name() string
	Output() io.Writer
	Setenv(key, value string)
	Skip(args ...any)
	SkipNow()
	Skipf(format string, args ...any)
	Skipped() bool
	TempDir() string

	private()
}

// A node is one test or benchmark in the tree that Run builds. The root has no name.
type node struct {
	name     string
	parent   *node
	depth    int  // Zero for the root.
	verbose  bool // Whether output is printed at once, and not kept for the report.
	started  time.Time
	duration time.Duration

	tempMu    sync.Mutex // Guards the next two.
	tempRoot  string     // Holds the folders that TempDir has made.
	tempCount int

	mu          sync.Mutex // Guards every field below.
	failed      bool
	skipped     bool
	stopped     bool // The body has returned, or FailNow or SkipNow has ended it.
	cleaning    bool
	reported    bool
	parallel    bool
	changesEnv  bool
	output      []byte
	partialLine []byte
	helpers     map[string]bool
	origin      []uintptr // The stack that called Run, or Cleanup while that one runs.
	cleanups    []cleanup
	ctx         context.Context
	cancel      context.CancelFunc
	artifactDir string
}

type cleanup struct {
	run    func()
	origin []uintptr
}

func (n *node) private() {}

// attach makes n a child of parent, and starts its clock.
func (n *node) attach(parent *node, name string) {
	n.name, n.parent, n.depth, n.verbose = name, parent, parent.depth+1, parent.verbose
	n.origin = callStack()
	n.started = time.Now()
}

func (n *node) set(flag *bool) {
	n.mu.Lock()
	*flag = true
	n.mu.Unlock()
}

func (n *node) get(flag *bool) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return *flag
}

// Name returns the test's name, after those of the tests above it and a slash.
func (n *node) Name() string { return n.name }

// Fail records a failure and lets the test go on.
func (n *node) Fail() {
	for above := n; above != nil; above = above.parent {
		above.set(&above.failed)
	}
	if n.get(&n.reported) {
		panic("Fail in goroutine after " + n.name + " has completed")
	}
}

// Failed reports whether the test or one of its subtests has failed.
func (n *node) Failed() bool { return n.get(&n.failed) }

// FailNow records a failure and ends the test's goroutine, which must be the caller.
func (n *node) FailNow() {
	n.Fail()
	n.set(&n.stopped)
	runtime.Goexit()
}

// SkipNow marks the test as skipped and ends its goroutine, which must be the caller.
func (n *node) SkipNow() {
	n.set(&n.skipped)
	n.set(&n.stopped)
	runtime.Goexit()
}

// Skipped reports whether the test has been skipped.
func (n *node) Skipped() bool { return n.get(&n.skipped) }

// Log notes its arguments as Println would show them. Notes appear on failure, or under -v.
func (n *node) Log(args ...any) { n.log(fmt.Sprintln(args...)) }

// Logf is Log with a format.
func (n *node) Logf(format string, args ...any) { n.log(fmt.Sprintf(format, args...)) }

// Error calls Log, then Fail.
func (n *node) Error(args ...any) {
	n.Log(args...)
	n.Fail()
}

// Errorf calls Logf, then Fail.
func (n *node) Errorf(format string, args ...any) {
	n.Logf(format, args...)
	n.Fail()
}

// Fatal calls Log, then FailNow.
func (n *node) Fatal(args ...any) {
	n.Log(args...)
	n.FailNow()
}

// Fatalf calls Logf, then FailNow.
func (n *node) Fatalf(format string, args ...any) {
	n.Logf(format, args...)
	n.FailNow()
}

// Skip calls Log, then SkipNow.
func (n *node) Skip(args ...any) {
	n.Log(args...)
	n.SkipNow()
}

// Skipf calls Logf, then SkipNow.
func (n *node) Skipf(format string, args ...any) {
	n.Logf(format, args...)
	n.SkipNow()
}

// Cleanup has f called once the test and its subtests are over. The last added runs first.
func (n *node) Cleanup(f func()) {
	origin := callStack()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.cleanups = append(n.cleanups, cleanup{f, origin})
}

// Context returns a context that is cancelled just before the test's cleanups run.
func (n *node) Context() context.Context {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.ctx == nil {
		n.ctx, n.cancel = context.WithCancel(context.Background())
	}
	return n.ctx
}

func (n *node) runCleanups() {
	n.mu.Lock()
	pending := len(n.cleanups) != 0 || n.ctx != nil
	n.mu.Unlock()
	if pending {
		n.set(&n.cleaning)
		n.Context()
		n.cancel()
		n.runLastCleanup()
	}
}

// The rest are deferred, so that they run even if this one panics or calls FailNow.
func (n *node) runLastCleanup() {
	n.mu.Lock()
	if len(n.cleanups) == 0 {
		n.mu.Unlock()
		return
	}
	last := n.cleanups[len(n.cleanups)-1]
	n.cleanups, n.origin = n.cleanups[:len(n.cleanups)-1], last.origin
	n.mu.Unlock()
	defer n.runLastCleanup()
	last.run()
}
