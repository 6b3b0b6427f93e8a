package os

import (
	"internal/at"
	"io/fs"
	"path"
	"syscall"
	"time"
)

// A FileInfo describes a file.
type FileInfo = fs.FileInfo

// A FileMode holds a file's type and permissions.
type FileMode = fs.FileMode

// The bits of a FileMode.
const (
	ModeDir        = fs.ModeDir
	ModeAppend     = fs.ModeAppend
	ModeExclusive  = fs.ModeExclusive
	ModeTemporary  = fs.ModeTemporary
	ModeSymlink    = fs.ModeSymlink
	ModeDevice     = fs.ModeDevice
	ModeNamedPipe  = fs.ModeNamedPipe
	ModeSocket     = fs.ModeSocket
	ModeSetuid     = fs.ModeSetuid
	ModeSetgid     = fs.ModeSetgid
	ModeCharDevice = fs.ModeCharDevice
	ModeSticky     = fs.ModeSticky
	ModeIrregular  = fs.ModeIrregular
	ModeType       = fs.ModeType
	ModePerm       = fs.ModePerm
)

// The bits beside the permissions, from the kernel's S_ISVTX upwards.
var specialModes = [...]FileMode{ModeSticky, ModeSetgid, ModeSetuid}

func kernelMode(mode FileMode) uint32 {
	bits := uint32(mode & ModePerm)
	for i, special := range specialModes {
		if mode&special != 0 {
			bits |= syscall.S_ISVTX << i
		}
	}
	return bits
}

func modeFromKernel(bits uint32) FileMode {
	mode := FileMode(bits) & ModePerm
	for i, special := range specialModes {
		if bits&(syscall.S_ISVTX<<i) != 0 {
			mode |= special
		}
	}
	switch bits & syscall.S_IFMT {
	case syscall.S_IFDIR:
		return mode | ModeDir
	case syscall.S_IFLNK:
		return mode | ModeSymlink
	case syscall.S_IFIFO:
		return mode | ModeNamedPipe
	case syscall.S_IFSOCK:
		return mode | ModeSocket
	case syscall.S_IFBLK:
		return mode | ModeDevice
	case syscall.S_IFCHR:
		return mode | ModeDevice | ModeCharDevice
	}
	return mode
}

type fileStat struct {
	name string
	sys  syscall.Stat_t
}

func (s *fileStat) Name() string       { return s.name }
func (s *fileStat) Size() int64        { return s.sys.Size }
func (s *fileStat) Mode() FileMode     { return modeFromKernel(s.sys.Mode) }
func (s *fileStat) ModTime() time.Time { return time.Unix(s.sys.Mtim.Unix()) }
func (s *fileStat) IsDir() bool        { return s.sys.Mode&syscall.S_IFMT == syscall.S_IFDIR }
func (s *fileStat) Sys() any           { return &s.sys }

func lastElement(name string) string {
	if name == "" {
		return ""
	}
	return path.Base(name)
}

func describe(place at.Place, name string, flags uintptr) (FileInfo, error) {
	info := &fileStat{name: lastElement(name)}
	if err := place.Stat(&info.sys, flags); err != nil {
		return nil, err
	}
	return info, nil
}

// Stat describes a file, following symbolic links.
func Stat(name string) (FileInfo, error) {
	info, err := describe(at.Path(name), name, 0)
	return info, pathError("stat", name, err)
}

// Lstat is Stat, but describes a symbolic link itself.
func Lstat(name string) (FileInfo, error) {
	info, err := describe(at.Path(name), name, at.NoFollow)
	return info, pathError("lstat", name, err)
}

// SameFile reports whether two results of Stat are about one file.
func SameFile(fi1, fi2 FileInfo) bool {
	first, _ := fi1.(*fileStat)
	second, _ := fi2.(*fileStat)
	return first != nil && second != nil && first.sys.Ino == second.sys.Ino && first.sys.Dev == second.sys.Dev
}
