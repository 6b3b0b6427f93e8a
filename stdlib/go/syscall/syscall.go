// Package syscall is the commonly used part of Linux's system calls. One that blocks holds its
// thread, and the scheduler passes the thread's P to another.
package syscall

import "unsafe"

// Syscall6 makes the system call with the number trap, and tells the scheduler that it may block.
func Syscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno)

// RawSyscall6 is Syscall6 for a call that never blocks: the scheduler is not told.
func RawSyscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno)

// Syscall is Syscall6 with three arguments.
func Syscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return Syscall6(trap, a1, a2, a3, 0, 0, 0)
}

// RawSyscall is RawSyscall6 with three arguments.
func RawSyscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return RawSyscall6(trap, a1, a2, a3, 0, 0, 0)
}

// An address stays good during a call, since objects never move and the collector takes any word
// on a stack for a pointer.
func address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }
func start[T any](s []T) uintptr  { return uintptr(unsafe.Pointer(unsafe.SliceData(s))) }

func result(value, _ uintptr, errno Errno) (int, error) {
	if errno != 0 {
		return -1, errno
	}
	return int(value), nil
}

func status(_, _ uintptr, errno Errno) error {
	if errno != 0 {
		return errno
	}
	return nil
}

// ByteSliceFromString returns s with a zero byte after it, or EINVAL if s contains one.
func ByteSliceFromString(s string) ([]byte, error) {
	if containsByte(s, 0) {
		return nil, EINVAL
	}
	terminated := make([]byte, len(s)+1)
	copy(terminated, s)
	return terminated, nil
}

// BytePtrFromString is ByteSliceFromString, returning the address of the first byte.
func BytePtrFromString(s string) (*byte, error) {
	terminated, err := ByteSliceFromString(s)
	return unsafe.SliceData(terminated), err
}

func containsByte(s string, c byte) bool

// A RawConn gives access to the descriptor of a file or connection, which stays open meanwhile.
type RawConn interface {
	// Control calls f once.
	Control(f func(fd uintptr)) error
	// Read calls f until it returns true, waiting for input in between.
	Read(f func(fd uintptr) (done bool)) error
	// Write calls f until it returns true, waiting for room in between.
	Write(f func(fd uintptr) (done bool)) error
}

// A Conn can give a RawConn.
type Conn interface {
	SyscallConn() (RawConn, error)
}
