package runtime

// MemProfileRate is how many bytes are allocated, on average, between two samples of the heap
// profile. At 1 every allocation is sampled, and at 0 none. Set it once, as early as possible.
var MemProfileRate int = 512 * 1024

// A StackRecord is the calls of one goroutine.
type StackRecord struct {
	Stack0 [32]uintptr // Ends at the first zero.
}

// Stack returns the part of Stack0 that is in use.
func (r *StackRecord) Stack() []uintptr { return usedPart(&r.Stack0) }

// A MemProfileRecord counts the allocations that one stack has made.
type MemProfileRecord struct {
	AllocBytes, FreeBytes     int64
	AllocObjects, FreeObjects int64
	Stack0                    [32]uintptr // Ends at the first zero.
}

// InUseBytes returns how many of the bytes have not been freed.
func (r *MemProfileRecord) InUseBytes() int64 { return r.AllocBytes - r.FreeBytes }

// InUseObjects returns how many of the objects have not been freed.
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }

// Stack returns the part of Stack0 that is in use.
func (r *MemProfileRecord) Stack() []uintptr { return usedPart(&r.Stack0) }

// A BlockProfileRecord counts the waits of one stack.
type BlockProfileRecord struct {
	Count  int64
	Cycles int64 // In minigo a cycle is a nanosecond.
	StackRecord
}

func usedPart(stack *[32]uintptr) []uintptr {
	length := 0
	for length < len(stack) && stack[length] != 0 {
		length++
	}
	return stack[:length]
}

func asStackRecord(s profileSample) (record StackRecord) {
	copy(record.Stack0[:], s.stack)
	return record
}

func asBlockProfileRecord(s profileSample) BlockProfileRecord {
	return BlockProfileRecord{s.values[0], s.values[1], asStackRecord(s)}
}

// MemProfile returns how many records the heap profile has, and copies them to p if they all fit,
// which ok reports. They show the heap as of the last collection. Stacks whose objects have all
// been freed count only with inuseZero.
func MemProfile(p []MemProfileRecord, inuseZero bool) (n int, ok bool) {
	return fillProfile(p, selectHeapSamples(inuseZero), func(s profileSample) MemProfileRecord {
		return MemProfileRecord{s.values[0], s.values[1], s.values[2], s.values[3], asStackRecord(s).Stack0}
	})
}

// GoroutineProfile returns how many goroutines there are, and copies their stacks to p if they all
// fit, which ok reports.
func GoroutineProfile(p []StackRecord) (n int, ok bool) {
	if len(p) == 0 {
		return NumGoroutine(), false
	}
	return fillProfile(p, goroutineSamples(), asStackRecord)
}

// ThreadCreateProfile returns how many threads there are, and whether p has a record for each. The
// records are empty, because it is the scheduler that makes threads, and no Go code.
func ThreadCreateProfile(p []StackRecord) (n int, ok bool) {
	return fillProfile(p, threadSamples(), asStackRecord)
}

// BlockProfile returns how many stacks have been sampled waiting on channels or on package sync,
// and copies their records to p if they all fit, which ok reports.
func BlockProfile(p []BlockProfileRecord) (n int, ok bool) {
	return fillProfile(p, blockSamples(), asBlockProfileRecord)
}

// MutexProfile is like BlockProfile, for the stacks that unlocked a mutex that others waited for.
func MutexProfile(p []BlockProfileRecord) (n int, ok bool) {
	return fillProfile(p, mutexSamples(), asBlockProfileRecord)
}

// SetBlockProfileRate asks for about one sample of the block profile for every rate nanoseconds of
// waiting. At 1 every wait is sampled, and at 0 or less none, which is how a program starts.
func SetBlockProfileRate(rate int)

// SetMutexProfileFraction asks for about one wait in rate to be in the mutex profile, or none at 0,
// and returns the rate before. A negative rate changes nothing.
func SetMutexProfileFraction(rate int) int

// SetCPUProfileRate starts the CPU profile with hz samples for each second of CPU time, or stops
// it if hz is 0 or less. Package runtime/pprof calls it, and reads the samples.
func SetCPUProfileRate(hz int) {
	const highest = 1_000_000
	if hz <= 0 {
		stopCPUProfile()
	} else if !startCPUProfile(min(hz, highest)) {
		println("runtime: cannot set cpu profile rate until previous profile has finished.")
	}
}
