package debug

import (
	"runtime"
	"time"
)

// WriteHeapDump panics: the format describes the heap of Go's own runtime.
func WriteHeapDump(fd uintptr) { panic("debug.WriteHeapDump is not supported by minigo") }

// ReadBuildInfo expects a marker of this length at each end.
func modinfo() string {
	const marker = "0123456789abcdef"
	if text := buildInfo(); text != "" {
		return marker + text + marker
	}
	return ""
}

func freeOSMemory() {
	runtime.GC()
	releaseFreeMemory()
}

// The list gets the recent pauses, their ends, the last end, their number and their total.
func readGCStats(list *[]time.Duration) {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	figures := (*list)[:0]
	for _, ring := range []*[256]uint64{&memory.PauseNs, &memory.PauseEnd} {
		for age := range min(int(memory.NumGC), len(ring)) {
			figures = append(figures, time.Duration(ring[(int(memory.NumGC)-1-age)%len(ring)]))
		}
	}
	*list = append(figures, time.Duration(memory.LastGC), time.Duration(memory.NumGC),
		time.Duration(memory.PauseTotalNs))
}

//minigo:additions

func buildInfo() string
func releaseFreeMemory()
