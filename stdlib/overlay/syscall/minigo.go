package syscall

import (
	"sync"
	"unsafe"
)

//minigo:observable Exit
//minigo:does Outside Exit
//minigo:systemcall Syscall Syscall6

//minigo:omit runtime_entersyscall runtime_exitsyscall

func cgocaller(unsafe.Pointer, ...uintptr) uintptr { panic("minigo does not support cgo") }

// Syscall makes a system call, and lets other goroutines have the P if that blocks.
func Syscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno)

// Syscall6 is Syscall with six arguments.
func Syscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno)

// RawSyscall makes a system call that must not block.
func RawSyscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno)

// RawSyscall6 is RawSyscall with six arguments.
func RawSyscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno)

func rawSyscallNoError(trap, a1, a2, a3 uintptr) (r1, r2 uintptr) {
	r1, r2, _ = RawSyscall(trap, a1, a2, a3)
	return
}

// rawVforkSyscall does all that a fork needs.
func runtime_BeforeFork()       {}
func runtime_AfterFork()        {}
func runtime_AfterForkInChild() {}
func runtime_BeforeExec()       {}
func runtime_AfterExec()        {}

func hasWaitingReaders(rw *sync.RWMutex) bool

func runtimeSetenv(key, value string) {
	if key == "GODEBUG" {
		changeGodebug(value)
	}
}

func runtimeUnsetenv(key string)       { runtimeSetenv(key, "") }
func runtimeClearenv(_ map[string]int) { changeGodebug("") }

//minigo:additions

//go:linkname changeGodebug runtime.changeGodebug
func changeGodebug(value string)

// The assembly of golang.org/x/sys/unix stands for this.
func syscallNoError(trap, a1, a2, a3 uintptr) (r1, r2 uintptr) {
	r1, r2, _ = Syscall(trap, a1, a2, a3)
	return
}
