// Package at makes the system calls that name a file relative to an open directory.
package at

import (
	"syscall"
	"unsafe"
)

// A Place is a name, and the descriptor of the directory where a relative name starts.
type Place struct {
	Directory int
	Name      string
}

// Path returns the place that name means in the working directory.
func Path(name string) Place { return Place{-100, name} }

// Flags for the calls that take them.
const (
	NoFollow        = 0x100
	RemoveDirectory = 0x200
)

func (p Place) call(trap, a3, a4, a5 uintptr) (int, error) {
	name, err := syscall.BytePtrFromString(p.Name)
	for err == nil {
		value, _, errno := syscall.Syscall6(trap, uintptr(p.Directory), uintptr(unsafe.Pointer(name)), a3, a4, a5, 0)
		if errno == 0 {
			return int(value), nil
		} else if errno != syscall.EINTR {
			err = errno
		}
	}
	return -1, err
}

func (p Place) do(trap, a3, a4, a5 uintptr) error {
	_, err := p.call(trap, a3, a4, a5)
	return err
}

func (p Place) towards(trap uintptr, other Place) error {
	name, err := syscall.BytePtrFromString(other.Name)
	if err != nil {
		return err
	}
	return p.do(trap, uintptr(other.Directory), uintptr(unsafe.Pointer(name)), 0)
}

func (p Place) Open(flags int, mode uint32) (fd int, err error) {
	return p.call(syscall.SYS_OPENAT, uintptr(flags|syscall.O_CLOEXEC), uintptr(mode), 0)
}

func (p Place) Stat(into *syscall.Stat_t, flags uintptr) error {
	return p.do(syscall.SYS_NEWFSTATAT, uintptr(unsafe.Pointer(into)), flags, 0)
}

func (p Place) Mkdir(mode uint32) error    { return p.do(syscall.SYS_MKDIRAT, uintptr(mode), 0, 0) }
func (p Place) Chmod(mode uint32) error    { return p.do(syscall.SYS_FCHMODAT, uintptr(mode), 0, 0) }
func (p Place) Unlink(flags uintptr) error { return p.do(syscall.SYS_UNLINKAT, flags, 0, 0) }
func (p Place) Rename(to Place) error      { return p.towards(syscall.SYS_RENAMEAT, to) }
func (p Place) Link(alias Place) error     { return p.towards(syscall.SYS_LINKAT, alias) }

func (p Place) Chown(uid, gid int, flags uintptr) error {
	return p.do(syscall.SYS_FCHOWNAT, uintptr(uid), uintptr(gid), flags)
}

// SetTimes takes the times of access and of change.
func (p Place) SetTimes(times *[2]syscall.Timespec) error {
	return p.do(syscall.SYS_UTIMENSAT, uintptr(unsafe.Pointer(times)), 0, 0)
}

// Symlink makes p a symbolic link to target.
func (p Place) Symlink(target string) error {
	text, err := syscall.BytePtrFromString(target)
	if err != nil {
		return err
	}
	name, err := syscall.BytePtrFromString(p.Name)
	if err != nil {
		return err
	}
	_, _, errno := syscall.Syscall(syscall.SYS_SYMLINKAT, uintptr(unsafe.Pointer(text)), uintptr(p.Directory), uintptr(unsafe.Pointer(name)))
	if errno != 0 {
		return errno
	}
	return nil
}

func (p Place) Readlink() (string, error) {
	buffer := new([syscall.PathMax]byte)
	size, err := p.call(syscall.SYS_READLINKAT, uintptr(unsafe.Pointer(buffer)), syscall.PathMax, 0)
	return string(buffer[:max(size, 0)]), err
}
