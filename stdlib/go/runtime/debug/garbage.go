package debug

import (
	"runtime"
	"slices"
	"time"
)

// SetGCPercent sets by how much the heap may grow between collections, as GOGC does, and returns
// the old percentage. A negative one turns collection off.
func SetGCPercent(percent int) int

// SetMemoryLimit sets a heap size that the collector tries to stay under, unless limit is negative,
// and returns the old one.
func SetMemoryLimit(limit int64) int64

// FreeOSMemory collects garbage and gives the free memory back to the system.
func FreeOSMemory() {
	runtime.GC()
	releaseFreeMemory()
}

func releaseFreeMemory()

// GCStats describes the collections so far.
type GCStats struct {
	LastGC         time.Time
	NumGC          int64
	PauseTotal     time.Duration
	Pause          []time.Duration // The latest first.
	PauseEnd       []time.Time     // The latest first.
	PauseQuantiles []time.Duration // From the shortest pause to the longest, evenly spaced.
}

// ReadGCStats fills stats. It keeps the length of PauseQuantiles.
func ReadGCStats(stats *GCStats) {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	stats.LastGC = time.Unix(0, int64(memory.LastGC))
	stats.NumGC = int64(memory.NumGC)
	stats.PauseTotal = time.Duration(memory.PauseTotalNs)

	const kept = len(memory.PauseNs)
	stats.Pause, stats.PauseEnd = stats.Pause[:0], stats.PauseEnd[:0]
	for age := range min(int(memory.NumGC), kept) {
		i := (int(memory.NumGC) - 1 - age) % kept
		stats.Pause = append(stats.Pause, time.Duration(memory.PauseNs[i]))
		stats.PauseEnd = append(stats.PauseEnd, time.Unix(0, int64(memory.PauseEnd[i])))
	}

	clear(stats.PauseQuantiles)
	if len(stats.Pause) == 0 {
		return
	}
	sorted := slices.Sorted(slices.Values(stats.Pause))
	steps := len(stats.PauseQuantiles) - 1
	for i := range stats.PauseQuantiles {
		rank := len(sorted) - 1
		if i < steps {
			rank = len(sorted) * i / steps
		}
		stats.PauseQuantiles[i] = sorted[rank]
	}
}
