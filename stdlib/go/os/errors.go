package os

import (
	"internal/oserror"
	"internal/poll"
	"io/fs"
	"syscall"
)

// Errors to test for with errors.Is.
var (
	ErrInvalid          error = fs.ErrInvalid
	ErrPermission       error = fs.ErrPermission
	ErrExist            error = fs.ErrExist
	ErrNotExist         error = fs.ErrNotExist
	ErrClosed           error = fs.ErrClosed
	ErrNoDeadline       error = poll.ErrNoDeadline
	ErrDeadlineExceeded error = poll.ErrDeadlineExceeded
)

// A PathError is an error with the operation and the path that caused it.
type PathError = fs.PathError

// pathError returns nil if err is.
func pathError(op, path string, err error) error {
	if err == nil {
		return nil
	}
	return &PathError{Op: op, Path: path, Err: err}
}

// A LinkError is an error with the operation and the two paths that caused it.
type LinkError struct {
	Op  string
	Old string
	New string
	Err error
}

func linkError(op, oldname, newname string, err error) error {
	if err == nil {
		return nil
	}
	return &LinkError{op, oldname, newname, err}
}

// Error returns all four fields as text.
func (e *LinkError) Error() string { return e.Op + " " + e.Old + " " + e.New + ": " + e.Err.Error() }

// Unwrap returns e.Err.
func (e *LinkError) Unwrap() error { return e.Err }

// A SyscallError is an error with the name of the system call that reported it.
type SyscallError struct {
	Syscall string
	Err     error
}

// NewSyscallError returns a *SyscallError, or nil if err is nil.
func NewSyscallError(syscall string, err error) error {
	if err == nil {
		return nil
	}
	return &SyscallError{syscall, err}
}

// Error returns both fields as text.
func (e *SyscallError) Error() string { return e.Syscall + ": " + e.Err.Error() }

// Unwrap returns e.Err.
func (e *SyscallError) Unwrap() error { return e.Err }

// Timeout reports whether e.Err is a timeout.
func (e *SyscallError) Timeout() bool { return oserror.IsTimeout(e.Err) }

// cause takes off one wrapper of this package's.
func cause(err error) error {
	switch wrapper := err.(type) {
	case *PathError:
		return wrapper.Err
	case *LinkError:
		return wrapper.Err
	case *SyscallError:
		return wrapper.Err
	}
	return err
}

func means(err, portable error) bool {
	if errno, ok := cause(err).(syscall.Errno); ok {
		return errno.Is(portable)
	}
	return cause(err) == portable
}

// IsExist is errors.Is(err, ErrExist) for errors that come straight from this package.
func IsExist(err error) bool { return means(err, ErrExist) }

// IsNotExist is errors.Is(err, ErrNotExist) for errors that come straight from this package.
func IsNotExist(err error) bool { return means(err, ErrNotExist) }

// IsPermission is errors.Is(err, ErrPermission) for errors that come straight from this package.
func IsPermission(err error) bool { return means(err, ErrPermission) }

// IsTimeout reports whether an error straight from this package is a timeout.
func IsTimeout(err error) bool { return oserror.IsTimeout(cause(err)) }
