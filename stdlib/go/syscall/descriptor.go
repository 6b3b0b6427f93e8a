package syscall

import "unsafe"

// The descriptors that every process starts with.
var (
	Stdin  = 0
	Stdout = 1
	Stderr = 2
)

// These two let the machine stand in for standard output and standard error.
func write(fd int, p []byte) (n, _ uintptr, errno Errno)
func closeDescriptor(fd int) (_, _ uintptr, errno Errno)

// Read reads up to len(p) bytes. Zero means the end.
func Read(fd int, p []byte) (n int, err error) {
	return result(Syscall6(SYS_READ, uintptr(fd), start(p), uintptr(len(p)), 0, 0, 0))
}

// Write writes up to len(p) bytes.
func Write(fd int, p []byte) (n int, err error) { return result(write(fd, p)) }

// Pread is Read at an offset, leaving the file's position alone.
func Pread(fd int, p []byte, offset int64) (n int, err error) {
	return result(Syscall6(SYS_PREAD64, uintptr(fd), start(p), uintptr(len(p)), uintptr(offset), 0, 0))
}

// Pwrite is Write at an offset, leaving the file's position alone.
func Pwrite(fd int, p []byte, offset int64) (n int, err error) {
	return result(Syscall6(SYS_PWRITE64, uintptr(fd), start(p), uintptr(len(p)), uintptr(offset), 0, 0))
}

// Seek moves the file's position and returns it.
func Seek(fd int, offset int64, whence int) (off int64, err error) {
	position, err := result(Syscall(SYS_LSEEK, uintptr(fd), uintptr(offset), uintptr(whence)))
	return int64(position), err
}

// Close gives up a descriptor.
func Close(fd int) error { return status(closeDescriptor(fd)) }

// Dup returns a second descriptor for the same file.
func Dup(oldfd int) (fd int, err error) { return result(RawSyscall(SYS_DUP, uintptr(oldfd), 0, 0)) }

// Dup2 makes newfd a second descriptor for the same file.
func Dup2(oldfd int, newfd int) error {
	return status(Syscall(SYS_DUP2, uintptr(oldfd), uintptr(newfd), 0))
}

// Pipe stores the reading and the writing end of a new pipe in p.
func Pipe(p []int) error { return Pipe2(p, 0) }

// Pipe2 is Pipe with flags such as O_CLOEXEC.
func Pipe2(p []int, flags int) error {
	if len(p) != 2 {
		return EINVAL
	}
	var ends [2]int32
	err := status(RawSyscall(SYS_PIPE2, address(&ends), uintptr(flags), 0))
	if err == nil {
		p[0], p[1] = int(ends[0]), int(ends[1])
	}
	return err
}

// SetNonblock chooses whether calls on fd fail with EAGAIN instead of waiting.
func SetNonblock(fd int, nonblocking bool) error {
	flags, err := result(RawSyscall(SYS_FCNTL, uintptr(fd), F_GETFL, 0))
	if err != nil {
		return err
	}
	if flags &^= O_NONBLOCK; nonblocking {
		flags |= O_NONBLOCK
	}
	return status(RawSyscall(SYS_FCNTL, uintptr(fd), F_SETFL, uintptr(flags)))
}

// CloseOnExec keeps fd from the programs that this one starts.
func CloseOnExec(fd int) { RawSyscall(SYS_FCNTL, uintptr(fd), F_SETFD, FD_CLOEXEC) }

// Fstat describes an open file.
func Fstat(fd int, stat *Stat_t) error {
	return status(Syscall(SYS_FSTAT, uintptr(fd), address(stat), 0))
}

// Fsync waits until the file's data is on the disk.
func Fsync(fd int) error { return status(Syscall(SYS_FSYNC, uintptr(fd), 0, 0)) }

// Ftruncate sets the size of an open file.
func Ftruncate(fd int, length int64) error {
	return status(Syscall(SYS_FTRUNCATE, uintptr(fd), uintptr(length), 0))
}

// Fchmod sets the permissions of an open file.
func Fchmod(fd int, mode uint32) error {
	return status(Syscall(SYS_FCHMOD, uintptr(fd), uintptr(mode), 0))
}

// Fchown sets the owner and group of an open file.
func Fchown(fd int, uid int, gid int) error {
	return status(Syscall(SYS_FCHOWN, uintptr(fd), uintptr(uid), uintptr(gid)))
}

// Fchdir makes an open directory the working one.
func Fchdir(fd int) error { return status(Syscall(SYS_FCHDIR, uintptr(fd), 0, 0)) }

// Flock takes or frees an advisory lock on the whole file.
func Flock(fd int, how int) error { return status(Syscall(SYS_FLOCK, uintptr(fd), uintptr(how), 0)) }

// ReadDirent fills buf with the kernel's records of the next entries of a directory.
func ReadDirent(fd int, buf []byte) (n int, err error) {
	return result(Syscall(SYS_GETDENTS64, uintptr(fd), start(buf), uintptr(len(buf))))
}

// Mmap maps a file, or fresh memory, outside the collected heap.
func Mmap(fd int, offset int64, length int, prot int, flags int) (data []byte, err error) {
	if length <= 0 {
		return nil, EINVAL
	}
	base, err := result(Syscall6(SYS_MMAP, 0, uintptr(length), uintptr(prot), uintptr(flags), uintptr(fd), uintptr(offset)))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, base)), length), nil
}

// Munmap undoes Mmap.
func Munmap(b []byte) error { return status(Syscall(SYS_MUNMAP, start(b), uintptr(len(b)), 0)) }
