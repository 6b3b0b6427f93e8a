// ReadMemStats counts allocations and collections, and sees memory come and go.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

var kept [][]byte

func fill() {
	for range 100 {
		kept = append(kept, make([]byte, 100_000))
	}
}

func main() {
	debug.SetGCPercent(-1)
	var before, full, after runtime.MemStats
	runtime.ReadMemStats(&before)
	fill()
	runtime.ReadMemStats(&full)
	kept = nil
	runtime.GC()
	runtime.ReadMemStats(&after)
	var stats debug.GCStats
	debug.ReadGCStats(&stats)

	fmt.Println(full.HeapAlloc-before.HeapAlloc >= 10_000_000, full.Mallocs-before.Mallocs >= 100)
	fmt.Println(after.HeapAlloc < 1_000_000, after.TotalAlloc >= full.TotalAlloc, after.Frees >= 100)
	fmt.Println(after.NumGC-full.NumGC, after.NumForcedGC, after.LastGC > 0, debug.SetGCPercent(50))
	fmt.Println(stats.NumGC == int64(after.NumGC), len(stats.Pause) == int(after.NumGC))
}
