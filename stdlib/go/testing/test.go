package testing

import (
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// T is what a test function uses to fail, skip, log and run subtests.
type T struct {
	node
	round    *round
	above    *T
	yielded  chan struct{}  // Closed when Run may return: the test is over, or has gone parallel.
	bodyOver chan struct{}  // Closed when its parallel subtests may start.
	paused   sync.WaitGroup // Those subtests, until they are over.
	hasPause bool           // Whether there are any. Guarded by mu.
}

// A round is one pass over all the tests.
type round struct {
	names      *namer
	deadline   time.Time
	sawFailure atomic.Bool // Whether a test that is over has failed.

	mu      sync.Mutex // Guards every field below.
	vacancy sync.Cond
	spare   int                  // How many more tests may run at once.
	running map[string]time.Time // When each test that is not paused or over began.
	ranAny  bool
}

// The root test takes up one of the places.
func newRoot(names *namer, deadline time.Time) *T {
	r := &round{names: names, deadline: deadline, spare: options.parallel - 1}
	r.vacancy.L, r.running = &r.mu, map[string]time.Time{}
	root := newTest(r)
	root.verbose = options.verbose
	return root
}

func newTest(r *round) *T {
	return &T{round: r, yielded: make(chan struct{}), bodyOver: make(chan struct{})}
}

func (r *round) takePlace() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.spare <= 0 {
		r.vacancy.Wait()
	}
	r.spare--
}

func (r *round) leavePlace() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spare++
	r.vacancy.Signal()
}

// describeRunning lists the tests that are under way, for the message of a timeout.
func (r *round) describeRunning() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	text := ""
	for _, name := range slices.Sorted(maps.Keys(r.running)) {
		text += "\n\t" + name + " (" + time.Since(r.running[name]).Round(time.Second).String() + ")"
	}
	return text
}

func (t *T) startClock() {
	t.started = time.Now()
	t.round.mu.Lock()
	defer t.round.mu.Unlock()
	t.round.running[t.name] = t.started
}

func (t *T) stopClock() {
	t.round.mu.Lock()
	defer t.round.mu.Unlock()
	if _, ticking := t.round.running[t.name]; ticking {
		t.duration += time.Since(t.started)
		delete(t.round.running, t.name)
	}
}

// Deadline returns when -timeout will end the run, and false if it never will.
func (t *T) Deadline() (deadline time.Time, ok bool) {
	return t.round.deadline, !t.round.deadline.IsZero()
}

// Run runs f as a subtest on a goroutine of its own, until it is over or calls Parallel. It
// reports whether the subtest has not failed so far.
func (t *T) Run(name string, f func(t *T)) bool {
	if t.get(&t.cleaning) {
		panic("testing: t.Run called during t.Cleanup")
	}
	name, match := t.round.names.child(&t.node, name)
	if match == excluded || options.failFast && t.round.sawFailure.Load() {
		return true
	}
	if match == selected {
		t.round.mu.Lock()
		t.round.ranAny = true
		t.round.mu.Unlock()
	}
	child := newTest(t.round)
	child.above = t
	child.attach(&t.node, name)
	child.announce("RUN")
	child.startClock()
	child.start(f)
	if !child.get(&child.parallel) && !child.get(&child.stopped) {
		runtime.Goexit() // It was a test above that the subtest meant to stop.
	}
	return !child.Failed()
}

func (t *T) start(f func(t *T)) {
	go t.execute(f)
	<-t.yielded
}

// Parallel pauses the test until its parent's function has returned. It then goes on beside the
// other tests that did the same.
func (t *T) Parallel() {
	if t.get(&t.parallel) {
		panic("testing: t.Parallel called multiple times")
	}
	if t.get(&t.changesEnv) {
		panic(parallelConflict)
	}
	t.set(&t.parallel)
	t.stopClock()
	t.above.set(&t.above.hasPause)
	t.above.paused.Add(1)
	t.announce("PAUSE")
	close(t.yielded)
	<-t.above.bodyOver
	t.round.takePlace()
	t.announce("CONT")
	t.startClock()
}

// Each step is deferred, because FailNow or a panic may cut short the one before it.
func (t *T) execute(f func(t *T)) {
	defer t.conclude()
	defer t.runCleanups()
	defer t.awaitParallelSubtests()
	f(t)
	t.set(&t.stopped)
}

func (t *T) awaitParallelSubtests() {
	if !t.get(&t.hasPause) || !t.get(&t.stopped) {
		return
	}
	t.stopClock()
	t.round.leavePlace()
	close(t.bodyOver)
	t.paused.Wait()
	t.round.takePlace()
	t.startClock()
}

// isBelowStoppedTest reports whether a test that is waiting in Run for t has been told to stop.
func (t *T) isBelowStoppedTest() bool {
	for ; t.above != nil && !t.get(&t.parallel); t = t.above {
		if t.above.get(&t.above.stopped) {
			return true
		}
	}
	return false
}

func (t *T) conclude() {
	t.stopClock()
	fault := recover()
	if fault == nil && !t.get(&t.stopped) {
		const complaint = "test executed panic(nil) or runtime.Goexit"
		if t.isBelowStoppedTest() {
			t.Error(complaint + ": subtest may have called FailNow on a parent test")
		} else {
			fault = errors.New(complaint)
		}
	}
	if fault != nil {
		// The panic will end the process, so this is the last chance for the tests above.
		t.Fail()
		for above := t; above != nil; above = above.above {
			above.stopClock()
			above.runCleanups()
			above.report()
		}
		panic(fault)
	}
	t.report()
	if t.Failed() {
		t.round.sawFailure.Store(true)
	}
	if t.get(&t.parallel) {
		t.round.leavePlace()
		t.above.paused.Done()
	} else {
		close(t.yielded)
	}
}
