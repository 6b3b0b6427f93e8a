package runtime

// GC collects garbage now, and returns when that is done.
func GC()

// MemStats holds the heap's counters, in bytes unless they count objects or collections.
//
// minigo leaves at zero the fields that describe the insides of Go's own allocator: Lookups, the
// MSpan and MCache fields, BuckHashSys, GCSys, OtherSys and BySize.
type MemStats struct {
	Alloc      uint64 // The same as HeapAlloc.
	TotalAlloc uint64 // Ever allocated.
	Sys        uint64 // HeapSys plus StackSys.
	Lookups    uint64
	Mallocs    uint64 // Objects ever allocated.
	Frees      uint64 // Objects ever freed.

	HeapAlloc    uint64 // In objects not yet found dead.
	HeapSys      uint64 // Obtained from the system.
	HeapIdle     uint64 // In spans with no objects.
	HeapInuse    uint64 // In spans with objects.
	HeapReleased uint64 // Idle, and given back to the system.
	HeapObjects  uint64

	StackInuse  uint64 // In the stacks of live goroutines.
	StackSys    uint64
	MSpanInuse  uint64
	MSpanSys    uint64
	MCacheInuse uint64
	MCacheSys   uint64
	BuckHashSys uint64
	GCSys       uint64
	OtherSys    uint64

	NextGC        uint64 // The HeapAlloc by which the next collection should end.
	LastGC        uint64 // When the last one ended, in nanoseconds since 1970.
	PauseTotalNs  uint64
	PauseNs       [256]uint64 // The pause of collection n is at (n+255)%256.
	PauseEnd      [256]uint64 // Likewise, as LastGC.
	NumGC         uint32
	NumForcedGC   uint32 // Of those, how many GC asked for.
	GCCPUFraction float64
	EnableGC      bool // Always true.
	DebugGC       bool

	BySize [61]struct {
		Size    uint32
		Mallocs uint64
		Frees   uint64
	}
}

type heapCounters struct {
	allocated, totalAllocated, allocations, frees uint64
	mapped, inUse, released, nextCollection       uint64
	collections, forcedCollections, totalPause    uint64
	stacks                                        uint64
	collectorShare                                float64
}

//go:noescape
func readHeap(heap *heapCounters, pauses, pauseEnds *[256]uint64)

// ReadMemStats stops the world and fills m.
func ReadMemStats(m *MemStats) {
	var heap heapCounters
	readHeap(&heap, &m.PauseNs, &m.PauseEnd)
	m.Alloc, m.HeapAlloc, m.TotalAlloc = heap.allocated, heap.allocated, heap.totalAllocated
	m.Mallocs, m.Frees, m.HeapObjects = heap.allocations, heap.frees, heap.allocations-heap.frees
	m.HeapSys, m.HeapInuse, m.HeapReleased = heap.mapped, heap.inUse, heap.released
	m.HeapIdle = heap.mapped - heap.inUse
	m.StackInuse, m.StackSys, m.Sys = heap.stacks, heap.stacks, heap.mapped+heap.stacks
	m.NextGC, m.PauseTotalNs, m.EnableGC = heap.nextCollection, heap.totalPause, true
	m.NumGC, m.NumForcedGC = uint32(heap.collections), uint32(heap.forcedCollections)
	m.LastGC, m.GCCPUFraction = m.PauseEnd[(m.NumGC+255)%256], heap.collectorShare
}
