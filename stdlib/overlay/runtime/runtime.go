// Package runtime lets a program see and steer the scheduler, the collector and its own stack.
package runtime

//minigo:omit *

import "unsafe"

// The system that programs see, whose sizes and layouts minigo reproduces.
const (
	GOOS   string = "linux"
	GOARCH string = "amd64"
)

// Compiler names the Go toolchain whose behaviour minigo follows.
const Compiler = "gc"

// Version returns the release of Go that minigo implements.
func Version() string { return "go1.26.3" }

// GOROOT returns the environment variable of that name. minigo itself has no such folder.
func GOROOT() string

// NumCPU returns how many CPUs the process may run on.
func NumCPU() int

// NumGoroutine returns how many goroutines have started and not ended.
func NumGoroutine() int

// NumCgoCall returns 0: minigo has no cgo.
func NumCgoCall() int64 { return 0 }

// SetCgoTraceback panics: minigo has no cgo.
func SetCgoTraceback(version int, traceback, context, symbolizer unsafe.Pointer) {
	panic("runtime.SetCgoTraceback needs cgo, which minigo does not support")
}

// CPUProfile panics, as it has in every Go since 1.9.
func CPUProfile() []byte { panic("CPUProfile no longer available") }

// GOMAXPROCS sets how many goroutines may run at once, unless n < 1, and returns the old number.
func GOMAXPROCS(n int) int

// SetDefaultGOMAXPROCS undoes GOMAXPROCS and the variable of that name, and follows the CPUs again.
func SetDefaultGOMAXPROCS()

// Gosched moves the calling goroutine to the tail of the global run queue.
func Gosched()

// Goexit makes the goroutine's deferred calls and ends it. Nothing can recover from it.
func Goexit()

// LockOSThread reserves the present thread for the calling goroutine alone. Calls nest.
func LockOSThread()

// UnlockOSThread undoes one call of LockOSThread.
func UnlockOSThread()

// Breakpoint ends the program as a trap does, showing every goroutine.
func Breakpoint()

func nanotime() int64

// The tests of package time link to this. It is false only on Windows.
var haveHighResSleep = true

// callForRuntime starts the goroutine of a timer or a coroutine.
func callForRuntime(f func()) { f() }

// These never run. Callers reports the first two at the bottom of a stack, and the others above the
// instruction that has panicked, because programs count them and search for them.
func main()          {}
func goexit()        {}
func panicmem()      {}
func sigpanic()      {}
func panicBounds64() {}
func panicBounds()   {}
func panicdivide()   {}
func panicdottypeE() {}
func panicOther()    {}
