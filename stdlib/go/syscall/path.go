package syscall

// A Stat_t is what the kernel knows about a file.
type Stat_t struct {
	Dev, Ino, Nlink       uint64
	Mode, Uid, Gid        uint32
	X__pad0               int32
	Rdev                  uint64
	Size, Blksize, Blocks int64
	Atim, Mtim, Ctim      Timespec
	X__unused             [3]int64
}

// onPath makes a call whose first argument is a path.
func onPath(trap uintptr, path string, a2, a3 uintptr) (r1, r2 uintptr, errno Errno) {
	name, err := BytePtrFromString(path)
	if err != nil {
		return 0, 0, EINVAL
	}
	return Syscall(trap, address(name), a2, a3)
}

func onTwoPaths(trap uintptr, first, second string) error {
	name, err := BytePtrFromString(second)
	if err != nil {
		return err
	}
	return status(onPath(trap, first, address(name), 0))
}

// Open returns a descriptor for the file at path.
func Open(path string, mode int, perm uint32) (fd int, err error) {
	return result(onPath(SYS_OPEN, path, uintptr(mode), uintptr(perm)))
}

// Stat describes the file at path.
func Stat(path string, stat *Stat_t) error { return status(onPath(SYS_STAT, path, address(stat), 0)) }

// Lstat is Stat, but describes a symbolic link itself.
func Lstat(path string, stat *Stat_t) error { return status(onPath(SYS_LSTAT, path, address(stat), 0)) }

// Access checks that the user has the permissions in mode.
func Access(path string, mode uint32) error {
	return status(onPath(SYS_ACCESS, path, uintptr(mode), 0))
}

// Mkdir creates a directory.
func Mkdir(path string, mode uint32) error { return status(onPath(SYS_MKDIR, path, uintptr(mode), 0)) }

// Mkfifo creates a named pipe.
func Mkfifo(path string, mode uint32) error {
	return status(onPath(SYS_MKNOD, path, uintptr(mode|S_IFIFO), 0))
}

// Rmdir removes an empty directory.
func Rmdir(path string) error { return status(onPath(SYS_RMDIR, path, 0, 0)) }

// Unlink removes a name that is not a directory's.
func Unlink(path string) error { return status(onPath(SYS_UNLINK, path, 0, 0)) }

// Rename moves a file.
func Rename(oldpath string, newpath string) error { return onTwoPaths(SYS_RENAME, oldpath, newpath) }

// Link gives a file a second name.
func Link(oldpath string, newpath string) error { return onTwoPaths(SYS_LINK, oldpath, newpath) }

// Symlink creates newpath as a symbolic link to oldpath.
func Symlink(oldpath string, newpath string) error { return onTwoPaths(SYS_SYMLINK, oldpath, newpath) }

// Readlink stores the target of a symbolic link in buf.
func Readlink(path string, buf []byte) (n int, err error) {
	return result(onPath(SYS_READLINK, path, start(buf), uintptr(len(buf))))
}

// Chmod sets a file's permissions.
func Chmod(path string, mode uint32) error { return status(onPath(SYS_CHMOD, path, uintptr(mode), 0)) }

// Chown sets a file's owner and group.
func Chown(path string, uid int, gid int) error {
	return status(onPath(SYS_CHOWN, path, uintptr(uid), uintptr(gid)))
}

// Lchown is Chown, but changes a symbolic link itself.
func Lchown(path string, uid int, gid int) error {
	return status(onPath(SYS_LCHOWN, path, uintptr(uid), uintptr(gid)))
}

// Truncate sets a file's size.
func Truncate(path string, length int64) error {
	return status(onPath(SYS_TRUNCATE, path, uintptr(length), 0))
}

// Chdir changes the working directory.
func Chdir(path string) error { return status(onPath(SYS_CHDIR, path, 0, 0)) }

// PathMax is the size of the longest path, with its zero byte.
const PathMax = 4096

// Getwd returns the working directory.
func Getwd() (wd string, err error) {
	buffer := make([]byte, PathMax)
	size, err := result(Syscall(SYS_GETCWD, start(buffer), PathMax, 0))
	if err != nil {
		return "", err
	}
	return string(buffer[:size-1]), nil
}
