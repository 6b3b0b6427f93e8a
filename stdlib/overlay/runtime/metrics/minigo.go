package metrics

import (
	"internal/godebug"
	"math"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

func runtime_readMetrics(first unsafe.Pointer, length, _ int) {
	var figures reading
	samples := unsafe.Slice((*Sample)(first), length)
	for i := range samples {
		samples[i].Value = figures.valueOf(samples[i].Name)
	}
}

//minigo:additions

// Timing waits has a small cost, which only a program that can read the result should pay.
func init() { measureWaits() }

func measureWaits()

// Times are in nanoseconds, of all Ps together.
type schedulerFigures struct {
	created, running, runnable, waiting, inSystemCalls uint64
	threads                                            uint64
	lockWait                                           int64
	totalTime, pausedTime, runningTime                 int64
	idleMarking, assistMarking, periodicMarking        int64
}

type collectorFigures struct {
	percent, memoryLimit                             int64
	live, scannedHeap, scannedStacks, scannedGlobals uint64
	queuedFinalizers, executedFinalizers             uint64
	queuedCleanups, executedCleanups                 uint64
}

func readScheduler(*schedulerFigures)
func readCollector() collectorFigures
func countNilPanics() uint64

// A reading takes each group of figures at most once, so that the values of one Read agree.
type reading struct {
	memory           *runtime.MemStats
	scheduler        *schedulerFigures
	collector        *collectorFigures
	allocated, freed []uint64 // Objects, by size class.
}

// A metric that no group knows describes a part of Go's runtime that minigo lacks, and is zero.
func (r *reading) valueOf(name string) Value {
	index := slices.IndexFunc(allDesc, func(known Description) bool { return known.Name == name })
	if index < 0 {
		return Value{}
	}
	value := Value{kind: allDesc[index].Kind}
	switch value.kind {
	case KindUint64:
		value.scalar = r.count(name)
	case KindFloat64:
		value.scalar = math.Float64bits(float64(r.nanoseconds(name)) / 1e9)
	case KindFloat64Histogram:
		value.pointer = unsafe.Pointer(r.histogram(name))
	}
	return value
}

func (r *reading) count(name string) uint64 {
	if setting, ok := strings.CutPrefix(name, "/godebug/non-default-behavior/"); ok {
		if setting == "panicnil:events" {
			return countNilPanics()
		}
		return godebug.ReadMetric(name)
	}
	switch group, _, _ := strings.Cut(name[1:], "/"); group {
	case "sched":
		return r.schedulerCount(name)
	case "memory":
		return r.memoryClass(name)
	case "gc":
		return r.collectorCount(name)
	}
	return 0
}

func (r *reading) ofMemory() *runtime.MemStats {
	if r.memory == nil {
		r.memory = new(runtime.MemStats)
		runtime.ReadMemStats(r.memory)
	}
	return r.memory
}

func (r *reading) ofScheduler() *schedulerFigures {
	if r.scheduler == nil {
		r.scheduler = new(schedulerFigures)
		readScheduler(r.scheduler)
	}
	return r.scheduler
}

func (r *reading) ofCollector() *collectorFigures {
	if r.collector == nil {
		r.collector = new(readCollector())
	}
	return r.collector
}

func (r *reading) schedulerCount(name string) uint64 {
	switch name {
	case "/sched/gomaxprocs:threads":
		return uint64(runtime.GOMAXPROCS(0))
	case "/sched/goroutines:goroutines":
		return uint64(runtime.NumGoroutine())
	case "/sched/goroutines-created:goroutines":
		return r.ofScheduler().created
	case "/sched/goroutines/running:goroutines":
		return r.ofScheduler().running
	case "/sched/goroutines/runnable:goroutines":
		return r.ofScheduler().runnable
	case "/sched/goroutines/waiting:goroutines":
		return r.ofScheduler().waiting
	case "/sched/goroutines/not-in-go:goroutines":
		return r.ofScheduler().inSystemCalls
	case "/sched/threads/total:threads":
		return r.ofScheduler().threads
	}
	return 0
}

// The classes add up to the total.
func (r *reading) memoryClass(name string) uint64 {
	m := r.ofMemory()
	objects, released := min(m.HeapAlloc, m.HeapInuse), min(m.HeapReleased, m.HeapIdle)
	switch name {
	case "/memory/classes/heap/objects:bytes":
		return objects
	case "/memory/classes/heap/unused:bytes":
		return m.HeapInuse - objects
	case "/memory/classes/heap/released:bytes":
		return released
	case "/memory/classes/heap/free:bytes":
		return m.HeapIdle - released
	case "/memory/classes/heap/stacks:bytes":
		return m.StackInuse
	case "/memory/classes/total:bytes":
		return m.Sys
	}
	return 0
}

func (r *reading) collectorCount(name string) uint64 {
	switch name {
	case "/gc/cycles/total:gc-cycles":
		return uint64(r.ofMemory().NumGC)
	case "/gc/cycles/forced:gc-cycles":
		return uint64(r.forcedCycles())
	case "/gc/cycles/automatic:gc-cycles":
		return uint64(r.ofMemory().NumGC - r.forcedCycles())
	case "/gc/heap/allocs:bytes":
		return r.ofMemory().TotalAlloc
	case "/gc/heap/allocs:objects":
		return r.ofMemory().Mallocs
	case "/gc/heap/frees:bytes":
		return r.ofMemory().TotalAlloc - min(r.ofMemory().HeapAlloc, r.ofMemory().TotalAlloc)
	case "/gc/heap/frees:objects":
		return r.ofMemory().Frees
	case "/gc/heap/objects:objects":
		return r.ofMemory().HeapObjects
	case "/gc/heap/goal:bytes":
		return r.ofMemory().NextGC
	case "/gc/heap/live:bytes":
		return r.ofCollector().live
	case "/gc/gogc:percent":
		return uint64(r.ofCollector().percent)
	case "/gc/gomemlimit:bytes":
		return uint64(r.ofCollector().memoryLimit)
	case "/gc/scan/heap:bytes":
		return r.ofCollector().scannedHeap
	case "/gc/scan/stack:bytes":
		return r.ofCollector().scannedStacks
	case "/gc/scan/globals:bytes":
		return r.ofCollector().scannedGlobals
	case "/gc/scan/total:bytes":
		c := r.ofCollector()
		return c.scannedHeap + c.scannedStacks + c.scannedGlobals
	case "/gc/finalizers/queued:finalizers":
		return r.ofCollector().queuedFinalizers
	case "/gc/finalizers/executed:finalizers":
		return r.ofCollector().executedFinalizers
	case "/gc/cleanups/queued:cleanups":
		return r.ofCollector().queuedCleanups
	case "/gc/cleanups/executed:cleanups":
		return r.ofCollector().executedCleanups
	}
	return 0
}

// A forced collection is counted when it is asked for, which is before it is in the total.
func (r *reading) forcedCycles() uint32 { return min(r.ofMemory().NumForcedGC, r.ofMemory().NumGC) }

func (r *reading) nanoseconds(name string) int64 {
	s := r.ofScheduler()
	collecting := s.pausedTime + s.idleMarking + s.assistMarking + s.periodicMarking
	switch name {
	case "/cpu/classes/total:cpu-seconds":
		return s.totalTime
	case "/cpu/classes/gc/total:cpu-seconds":
		return collecting
	case "/cpu/classes/gc/pause:cpu-seconds":
		return s.pausedTime
	case "/cpu/classes/gc/mark/idle:cpu-seconds":
		return s.idleMarking
	case "/cpu/classes/gc/mark/assist:cpu-seconds":
		return s.assistMarking
	case "/cpu/classes/gc/mark/dedicated:cpu-seconds":
		return s.periodicMarking
	case "/cpu/classes/user:cpu-seconds":
		return s.runningTime
	case "/cpu/classes/idle:cpu-seconds":
		return s.totalTime - collecting - s.runningTime
	case "/sync/mutex/wait/total:seconds":
		return s.lockWait
	}
	return 0
}
