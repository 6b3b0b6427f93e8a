// Package oserror holds the errors that syscall recognises and io/fs and os publish.
package oserror

import "errors"

var (
	ErrInvalid    error = errors.New("invalid argument")
	ErrPermission error = errors.New("permission denied")
	ErrExist      error = errors.New("file already exists")
	ErrNotExist   error = errors.New("file does not exist")
	ErrClosed     error = errors.New("file already closed")
)

// IsTimeout reports whether err itself, not something it wraps, claims to be a timeout.
func IsTimeout(err error) bool {
	claim, ok := err.(interface{ Timeout() bool })
	return ok && claim.Timeout()
}
