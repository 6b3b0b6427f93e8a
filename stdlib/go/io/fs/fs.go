// Package fs describes a file system as a tree that can be read, whatever stores it.
package fs

import (
	"internal/oserror"
	"strings"
	"time"
	"unicode/utf8"
)

// Kinds of failure, to be tested with errors.Is.
var (
	ErrInvalid    error = oserror.ErrInvalid
	ErrPermission error = oserror.ErrPermission
	ErrExist      error = oserror.ErrExist
	ErrNotExist   error = oserror.ErrNotExist
	ErrClosed     error = oserror.ErrClosed
)

// An FS opens files by names that satisfy ValidPath.
type FS interface {
	Open(name string) (File, error)
}

// A File is an open file of an FS.
type File interface {
	Stat() (FileInfo, error)
	Read([]byte) (int, error)
	Close() error
}

// A ReadDirFile is an open directory. ReadDir gives up to n more entries, or all if n <= 0.
type ReadDirFile interface {
	File
	ReadDir(n int) ([]DirEntry, error)
}

// A DirEntry is one name in a directory. Info may have to ask the file system.
type DirEntry interface {
	Name() string
	IsDir() bool
	Type() FileMode
	Info() (FileInfo, error)
}

// A FileInfo is what Stat knows of a file. Sys gives the file system's own record.
type FileInfo interface {
	Name() string
	Size() int64
	Mode() FileMode
	ModTime() time.Time
	IsDir() bool
	Sys() any
}

// ValidPath reports whether name is "." or UTF-8 elements joined by single slashes, none of
// them empty, "." or "..".
func ValidPath(name string) bool {
	if name == "." {
		return true
	}
	for _, element := range strings.Split(name, "/") {
		if element == "" || element == "." || element == ".." {
			return false
		}
	}
	return utf8.ValidString(name)
}

// A PathError tells which operation failed on which file, and why.
type PathError struct {
	Op   string
	Path string
	Err  error
}

// Error returns text such as "open x: no such file or directory".
func (e *PathError) Error() string { return e.Op + " " + e.Path + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *PathError) Unwrap() error { return e.Err }

// Timeout reports whether the cause is a timeout.
func (e *PathError) Timeout() bool { return oserror.IsTimeout(e.Err) }
