package testing

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
)

const maxIterations = 1e9

// B is what a benchmark uses to repeat and time its work.
type B struct {
	node
	N int // How many times the function should do its work, unless it uses Loop.

	body        func(b *B)
	table       *table // Nil under Benchmark, which prints nothing.
	budget      budget
	hasChildren bool
	showAllocs  bool
	parallelism int
	result      BenchmarkResult // So far.

	timing    bool
	since     runtime.MemStats
	now       runtime.MemStats // Not a local variable, whose allocation would be counted.
	usesLoop  bool
	loopsLeft int
}

// StartTimer resumes timing after StopTimer.
func (b *B) StartTimer() {
	if !b.timing {
		runtime.ReadMemStats(&b.since)
		b.timing, b.started = true, time.Now()
	}
}

// StopTimer pauses timing, for work that should not count.
func (b *B) StopTimer() {
	if !b.timing {
		return
	}
	b.result.T, b.timing = b.Elapsed(), false
	runtime.ReadMemStats(&b.now)
	b.result.MemAllocs += b.now.Mallocs - b.since.Mallocs
	b.result.MemBytes += b.now.TotalAlloc - b.since.TotalAlloc
}

// ResetTimer forgets the time, allocations and metrics so far.
func (b *B) ResetTimer() {
	b.result = BenchmarkResult{Bytes: b.result.Bytes}
	if b.timing {
		b.timing = false
		b.StartTimer()
	}
}

// Elapsed returns the time that has been counted so far.
func (b *B) Elapsed() time.Duration {
	if b.timing {
		return b.result.T + time.Since(b.started)
	}
	return b.result.T
}

// SetBytes says how many bytes one iteration handles, which adds MB/s to the result.
func (b *B) SetBytes(n int64) { b.result.Bytes = n }

// ReportAllocs adds allocations to this benchmark's result, as -benchmem does for all.
func (b *B) ReportAllocs() { b.showAllocs = true }

// ReportMetric adds a figure to the result, or replaces the one with that unit.
func (b *B) ReportMetric(n float64, unit string) {
	if unit == "" {
		panic("metric unit must not be empty")
	}
	if strings.ContainsFunc(unit, unicode.IsSpace) {
		panic("metric unit must not contain whitespace")
	}
	if b.result.Extra == nil {
		b.result.Extra = map[string]float64{}
	}
	b.result.Extra[unit] = n
}

// Loop reports whether to do the work once more. Only what is inside `for b.Loop() {}` is timed.
func (b *B) Loop() bool {
	if b.loopsLeft > 0 {
		b.loopsLeft--
		return true
	}
	return b.extendLoop()
}

func (b *B) extendLoop() bool {
	if !b.usesLoop {
		b.usesLoop, b.N = true, 1
		b.ResetTimer()
		return true
	}
	if !b.timing {
		b.Fatal("B.Loop called with timer stopped")
	}
	next := b.nextCount()
	if next == b.N {
		b.StopTimer()
		return false
	}
	b.loopsLeft, b.N = next-b.N-1, next
	return true
}

// nextCount returns how many iterations should use up the budget, or b.N if those have.
func (b *B) nextCount() int {
	if b.budget.count > 0 {
		return b.budget.count
	}
	elapsed := max(b.Elapsed(), 1)
	if elapsed >= b.budget.time {
		return b.N
	}
	// Aim a little past the budget, but trust a short measurement only so far.
	factor := min(1.2*float64(b.budget.time)/float64(elapsed), 100)
	return min(int(factor*float64(b.N))+1, maxIterations)
}

// runOnce calls the function for count iterations, on a goroutine that FailNow may end.
func (b *B) runOnce(count int) {
	var over sync.WaitGroup
	over.Go(func() {
		defer b.runCleanups()
		defer b.StopTimer()
		runtime.GC()
		b.N, b.parallelism, b.usesLoop, b.loopsLeft, b.ctx = count, 1, false, 0, nil
		b.ResetTimer()
		b.StartTimer()
		b.body(b)
		if b.usesLoop && b.timing && !b.Failed() {
			b.Error("benchmark function returned without B.Loop() == false (break or return in loop?)")
		}
	})
	over.Wait()
	b.result.N = b.N
}

func (b *B) measurable() bool { return !b.hasChildren && !b.Failed() && !b.Skipped() }

// measure follows a first run with longer ones, until one uses up the budget.
func (b *B) measure() {
	for b.measurable() && !b.usesLoop {
		next := b.nextCount()
		if next == b.N {
			return
		}
		b.runOnce(next)
	}
}

// Run measures f as a benchmark of its own, and reports whether it did not fail. A benchmark that
// calls Run is not measured itself.
func (b *B) Run(name string, f func(b *B)) bool {
	b.hasChildren = true
	child := &B{body: f, table: b.table, budget: b.budget, showAllocs: b.showAllocs}
	if b.table != nil {
		return b.table.run(b, child, name)
	}
	child.attach(&b.node, name)
	child.runOnce(1)
	child.measure()
	// Under Benchmark, the result is the time to do one iteration of each.
	b.StopTimer()
	b.N = 1
	b.result.T += time.Duration(child.result.NsPerOp())
	return !child.Failed()
}

// Benchmark measures f outside `minigo test`. The result is zero if f fails.
func Benchmark(f func(b *B)) BenchmarkResult {
	b := &B{body: f, budget: options.benchTime}
	if !options.registered {
		b.budget.time = time.Second
	}
	b.runOnce(1)
	b.measure()
	if b.Failed() || b.Skipped() {
		return BenchmarkResult{}
	}
	return b.result
}

// PB deals out a parallel benchmark's iterations to one of its goroutines.
type PB struct {
	undealt *atomic.Int64
	batch   int64
	left    int64
}

// Next reports whether there is another iteration to do.
func (pb *PB) Next() bool {
	if pb.left <= 0 {
		pb.left = min(pb.batch, pb.undealt.Add(-pb.batch)+pb.batch)
	}
	pb.left--
	return pb.left >= 0
}

// SetParallelism makes RunParallel use p goroutines for each P.
func (b *B) SetParallelism(p int) {
	if p >= 1 {
		b.parallelism = p
	}
}

// RunParallel shares b.N iterations among several goroutines, each of which calls body.
func (b *B) RunParallel(body func(*PB)) {
	goroutines := b.parallelism * runtime.GOMAXPROCS(0)
	var undealt atomic.Int64
	undealt.Store(int64(b.N))
	var over sync.WaitGroup
	for range goroutines {
		over.Go(func() { body(&PB{undealt: &undealt, batch: int64(b.N/goroutines/100 + 1)}) })
	}
	over.Wait()
	if undealt.Load() > 0 && !b.Failed() {
		b.Fatal("RunParallel: body exited without pb.Next() == false")
	}
}

// AllocsPerRun returns how many allocations a call of f makes, as a whole number, over runs calls.
// minigo allocates in other places than Go's compiler does, so the two may differ.
func AllocsPerRun(runs int, f func()) (avg float64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	f()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range runs {
		f()
	}
	runtime.ReadMemStats(&after)
	return float64((after.Mallocs - before.Mallocs) / uint64(runs))
}
