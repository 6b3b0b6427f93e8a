package linux

import _ "unsafe" // For go:linkname.

//go:linkname Syscall6 syscall.RawSyscall6
func Syscall6(number, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, errno uintptr)
