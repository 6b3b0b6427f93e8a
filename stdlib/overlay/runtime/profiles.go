package runtime

// MemProfileRate is how many bytes are allocated, on average, between two samples of the heap
// profile.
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
	Cycles int64
	StackRecord
}

func usedPart(stack *[32]uintptr) []uintptr {
	length := 0
	for length < len(stack) && stack[length] != 0 {
		length++
	}
	return stack[:length]
}

func MemProfile(p []MemProfileRecord, inuseZero bool) (n int, ok bool)
func GoroutineProfile(p []StackRecord) (n int, ok bool)
func ThreadCreateProfile(p []StackRecord) (n int, ok bool)
func BlockProfile(p []BlockProfileRecord) (n int, ok bool)
func MutexProfile(p []BlockProfileRecord) (n int, ok bool)
func SetBlockProfileRate(rate int)
func SetMutexProfileFraction(rate int) int
func SetCPUProfileRate(hz int)
func StartTrace() error
func StopTrace()
func ReadTrace() []byte
