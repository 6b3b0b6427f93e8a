// Every metric has the kind that its description gives, and the figures follow what a program does.
package main

import (
	"archive/tar"
	"bytes"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
)

func read(name string) metrics.Value {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return samples[0].Value
}

func figure(name string) (total float64) {
	switch value := read(name); value.Kind() {
	case metrics.KindUint64:
		return float64(value.Uint64())
	case metrics.KindFloat64:
		return value.Float64()
	default:
		for _, count := range value.Float64Histogram().Counts {
			total += float64(count)
		}
		return total
	}
}

// grows reports, for each metric, whether it rose by at least `least`, and by something.
func grows(least float64, action func(), names ...string) {
	var before []float64
	for _, name := range names {
		before = append(before, figure(name))
	}
	action()
	for i, name := range names {
		rise := figure(name) - before[i]
		fmt.Println(name, rise > 0 && rise >= least)
	}
}

var kept [][]byte

func allocate() {
	for range 1000 {
		kept = append(kept, make([]byte, 100))
	}
	runtime.GC()
}

func free() {
	kept = nil
	runtime.GC()
	runtime.GC()
}

func contend() {
	var lock sync.Mutex
	var group sync.WaitGroup
	lock.Lock() // Otherwise each goroutine might finish before the next has started.
	for range 100 {
		group.Go(func() {
			for range 100 {
				lock.Lock()
				runtime.Gosched()
				lock.Unlock()
			}
		})
	}
	lock.Unlock()
	group.Wait()
}

func readInsecurePath() {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	writer.WriteHeader(&tar.Header{Name: "../outside"})
	writer.Close()
	os.Setenv("GODEBUG", "tarinsecurepath=0")
	tar.NewReader(&archive).Next()
}

func main() {
	for _, description := range metrics.All() {
		value := read(description.Name)
		if value.Kind() != description.Kind {
			fmt.Println("wrong kind:", description.Name)
		} else if value.Kind() == metrics.KindFloat64Histogram {
			h := value.Float64Histogram()
			if len(h.Buckets) != len(h.Counts)+1 || !slices.IsSorted(h.Buckets) {
				fmt.Println("wrong buckets:", description.Name)
			}
		}
	}
	fmt.Println(read("/no/such:thing").Kind() == metrics.KindBad)

	debug.SetGCPercent(150)
	debug.SetMemoryLimit(1 << 40)
	runtime.GOMAXPROCS(3)
	fmt.Println(read("/gc/gogc:percent").Uint64(), read("/gc/gomemlimit:bytes").Uint64(),
		read("/sched/gomaxprocs:threads").Uint64())

	grows(1000, allocate, "/gc/heap/allocs:objects", "/gc/heap/allocs-by-size:bytes",
		"/gc/heap/live:bytes")
	grows(1000, free, "/gc/heap/frees:objects", "/gc/heap/frees-by-size:bytes")
	grows(0, runtime.GC, "/gc/cycles/forced:gc-cycles", "/sched/pauses/total/gc:seconds",
		"/cpu/classes/gc/total:cpu-seconds", "/cpu/classes/total:cpu-seconds")
	grows(100, contend, "/sched/goroutines-created:goroutines")
	grows(0, contend, "/sync/mutex/wait/total:seconds", "/sched/latencies:seconds")
	grows(1, readInsecurePath, "/godebug/non-default-behavior/tarinsecurepath:events")
}
