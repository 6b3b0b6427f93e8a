package runtime

import "unsafe"

// A profileSample is one line of a profile. The profilers in vm/ say what its values count.
type profileSample struct {
	values [4]int64
	stack  []uintptr
	labels unsafe.Pointer
}

func goroutineSamples() []profileSample
func heapSamples() []profileSample
func blockSamples() []profileSample
func mutexSamples() []profileSample
func threadCount() int

// No goroutine makes a thread, so these have no stacks.
func threadSamples() []profileSample { return make([]profileSample, threadCount()) }

// fillProfile converts samples into records, unless there is no room for all of them.
func fillProfile[R any](records []R, samples []profileSample, convert func(profileSample) R) (n int, ok bool) {
	if len(samples) > len(records) {
		return len(samples), false
	}
	for i, sample := range samples {
		records[i] = convert(sample)
	}
	return len(samples), true
}

// The compiler calls startHeapProfile first of all, in a program that could read the profile.
func startHeapProfile() { sampleHeap(&MemProfileRate) }

func sampleHeap(rate *int)

// The allocator reads MemProfileRate only when it takes a new run of slots. The compiler calls this
// before each use of that variable, so that a new rate holds from the next allocation on.
func flushAllocationCache()

func selectHeapSamples(includeFreed bool) []profileSample {
	startHeapProfile()
	samples := heapSamples()
	kept := samples[:0]
	for _, sample := range samples {
		if includeFreed || sample.values[0] != sample.values[1] {
			kept = append(kept, sample)
		}
	}
	return kept
}

func startCPUProfile(hertz int) bool
func stopCPUProfile()
func awaitCPUProfile()
func takeCPUProfile() (hertz int, samples []profileSample)

// readCPUProfile waits until the profile has stopped. It records the rate, and then each sample.
func readCPUProfile(record func(count int64, stack []uintptr, labels unsafe.Pointer)) {
	awaitCPUProfile()
	hertz, samples := takeCPUProfile()
	record(int64(hertz), nil, nil)
	for _, sample := range samples {
		record(sample.values[0], sample.stack, sample.labels)
	}
}

// Package runtime/pprof and other profilers link to the functions below. The records have the
// layouts of those in internal/profilerecord.

type deepStackRecord struct{ stack []uintptr }

type deepMemRecord struct {
	counts [4]int64
	stack  []uintptr
}

type deepWaitRecord struct {
	count, nanoseconds int64
	stack              []uintptr
}

func asDeepStackRecord(s profileSample) deepStackRecord { return deepStackRecord{s.stack} }

func asDeepWaitRecord(s profileSample) deepWaitRecord {
	return deepWaitRecord{s.values[0], s.values[1], s.stack}
}

func pprof_goroutineProfileWithLabels(p []deepStackRecord, labels []unsafe.Pointer) (n int, ok bool) {
	if len(p) == 0 {
		return NumGoroutine(), false
	}
	samples := goroutineSamples()
	fillProfile(labels, samples, func(s profileSample) unsafe.Pointer { return s.labels })
	return fillProfile(p, samples, asDeepStackRecord)
}

func pprof_threadCreateInternal(p []deepStackRecord) (n int, ok bool) {
	return fillProfile(p, threadSamples(), asDeepStackRecord)
}

func pprof_memProfileInternal(p []deepMemRecord, inuseZero bool) (n int, ok bool) {
	return fillProfile(p, selectHeapSamples(inuseZero), func(s profileSample) deepMemRecord {
		return deepMemRecord{s.values, s.stack}
	})
}

func pprof_blockProfileInternal(p []deepWaitRecord) (n int, ok bool) {
	return fillProfile(p, blockSamples(), asDeepWaitRecord)
}

func pprof_mutexProfileInternal(p []deepWaitRecord) (n int, ok bool) {
	return fillProfile(p, mutexSamples(), asDeepWaitRecord)
}

// The length is kMaxProfileDepth, of vm/profile_stack.h.
func pprof_makeProfStack() []uintptr { return make([]uintptr, 128) }

// These never run. Profiles show the first three for a goroutine that waits on channels, and the
// others for the time that the collector and the scheduler take.
func chanrecv1() {}
func chansend1() {}
func selectgo()  {}
func _GC()       {}
func _System()   {}
