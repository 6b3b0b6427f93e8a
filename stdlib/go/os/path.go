package os

import (
	"internal/at"
	"strings"
	"syscall"
	"time"
)

// What separates the elements of a path, and the paths of a list.
const (
	PathSeparator     = '/'
	PathListSeparator = ':'
)

// IsPathSeparator reports whether c is a slash.
func IsPathSeparator(c uint8) bool { return c == PathSeparator }

// joinPath does not clean its result, which would change the meaning of ".." after a link.
func joinPath(directory, name string) string { return strings.TrimSuffix(directory, "/") + "/" + name }

// Mkdir creates a directory with perm, less the umask.
func Mkdir(name string, perm FileMode) error {
	return pathError("mkdir", name, at.Path(name).Mkdir(kernelMode(perm)))
}

// MkdirAll creates a directory and any parents that it lacks. It may exist already.
func MkdirAll(path string, perm FileMode) error { return makeAll("mkdir", Stat, Mkdir, path, perm) }

func makeAll(op string, stat func(string) (FileInfo, error), mkdir func(string, FileMode) error, path string, perm FileMode) error {
	if info, err := stat(path); err == nil {
		if !info.IsDir() {
			return pathError(op, path, syscall.ENOTDIR)
		}
		return nil
	}
	if slash := strings.LastIndexByte(strings.TrimRight(path, "/"), '/'); slash > 0 {
		if err := makeAll(op, stat, mkdir, path[:slash], perm); err != nil {
			return err
		}
	}
	err := mkdir(path, perm)
	// Somebody else may have been quicker, and "new/." exists as soon as its parent does.
	if IsExist(err) {
		if info, _ := stat(path); info != nil && info.IsDir() {
			return nil
		}
	}
	return err
}

// Rename moves a file, replacing any at newpath that is not a directory.
func Rename(oldpath, newpath string) error {
	return linkError("rename", oldpath, newpath, rename(at.Path(oldpath), at.Path(newpath)))
}

func rename(from, to at.Place) error {
	if occupant, err := describe(to, "", at.NoFollow); err == nil && occupant.IsDir() {
		moved, err := describe(from, "", at.NoFollow)
		if err != nil {
			return err
		}
		if from.Name == to.Name || !SameFile(moved, occupant) {
			return syscall.EEXIST
		}
	}
	return from.Rename(to)
}

// Link gives the file oldname the second name newname.
func Link(oldname, newname string) error {
	return linkError("link", oldname, newname, syscall.Link(oldname, newname))
}

// Symlink creates newname as a symbolic link to oldname.
func Symlink(oldname, newname string) error {
	return linkError("symlink", oldname, newname, syscall.Symlink(oldname, newname))
}

// Readlink returns the target of a symbolic link.
func Readlink(name string) (string, error) {
	target, err := at.Path(name).Readlink()
	return target, pathError("readlink", name, err)
}

// Chmod sets a file's permissions.
func Chmod(name string, mode FileMode) error {
	return pathError("chmod", name, syscall.Chmod(name, kernelMode(mode)))
}

// Chown sets a file's owner and group. -1 leaves one as it is.
func Chown(name string, uid, gid int) error {
	return pathError("chown", name, syscall.Chown(name, uid, gid))
}

// Lchown is Chown, but changes a symbolic link itself.
func Lchown(name string, uid, gid int) error {
	return pathError("lchown", name, syscall.Lchown(name, uid, gid))
}

// Chtimes sets when a file was last read and changed. A zero Time leaves one as it is.
func Chtimes(name string, atime time.Time, mtime time.Time) error {
	return pathError("chtimes", name, at.Path(name).SetTimes(kernelTimes(atime, mtime)))
}

func kernelTimes(read, changed time.Time) *[2]syscall.Timespec {
	const omit = 1<<30 - 2
	times := &[2]syscall.Timespec{{Nsec: omit}, {Nsec: omit}}
	for i, t := range [...]time.Time{read, changed} {
		if !t.IsZero() {
			times[i] = syscall.NsecToTimespec(t.UnixNano())
		}
	}
	return times
}

// Truncate sets a file's size.
func Truncate(name string, size int64) error {
	return pathError("truncate", name, syscall.Truncate(name, size))
}

// Chdir changes the working directory.
func Chdir(dir string) error { return pathError("chdir", dir, syscall.Chdir(dir)) }

// Getwd returns an absolute path of the working directory: $PWD, if that is one.
func Getwd() (dir string, err error) {
	if dir = Getenv("PWD"); strings.HasPrefix(dir, "/") {
		claimed, _ := Stat(dir)
		if actual, _ := Stat("."); SameFile(claimed, actual) {
			return dir, nil
		}
	}
	dir, err = syscall.Getwd()
	return dir, NewSyscallError("getwd", err)
}
