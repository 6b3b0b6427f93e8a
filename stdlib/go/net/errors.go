package net

import (
	"context"
	"errors"
	"internal/oserror"
	"internal/poll"
	"os"
	"syscall"
)

// An Error is an error of the network.
type Error interface {
	error
	Timeout() bool
	Temporary() bool
}

var (
	// ErrClosed means that the connection or listener has been closed at this end.
	ErrClosed error = poll.ErrNetClosed
	// ErrWriteToConnected means that WriteTo was called on a socket that has a peer.
	ErrWriteToConnected error = errors.New("use of WriteTo with pre-connected connection")

	errMissingAddress error = errors.New("missing address")
)

// An OpError is an error with the operation and the addresses that caused it.
type OpError struct {
	Op     string
	Net    string
	Source Addr // The local end of a connection, or nil.
	Addr   Addr // The remote end of a connection, or the local one of a listener.
	Err    error
}

// Error returns text such as "read tcp 127.0.0.1:4000->127.0.0.1:80: i/o timeout".
func (e *OpError) Error() string {
	if e == nil {
		return "<nil>"
	}
	text, beforeAddr := e.Op, " "
	if e.Net != "" {
		text += " " + e.Net
	}
	if e.Source != nil {
		text, beforeAddr = text+" "+e.Source.String(), "->"
	}
	if e.Addr != nil {
		text += beforeAddr + e.Addr.String()
	}
	return text + ": " + e.Err.Error()
}

// Unwrap returns e.Err.
func (e *OpError) Unwrap() error { return e.Err }

// Timeout reports whether the operation ran out of time.
func (e *OpError) Timeout() bool { return oserror.IsTimeout(e.Err) }

// Temporary reports whether a later try may succeed.
func (e *OpError) Temporary() bool {
	cause := e.Err
	if call, ok := cause.(*os.SyscallError); ok {
		cause = call.Err
	}
	claim, ok := cause.(interface{ Temporary() bool })
	return ok && claim.Temporary() || e.Op == "accept" && cause == syscall.ECONNRESET
}

// fromCall names the system call, if err came from one.
func fromCall(name string, err error) error {
	if _, ok := err.(syscall.Errno); ok {
		return os.NewSyscallError(name, err)
	}
	return err
}

// An interruption is a context's error in this package's words.
type interruption struct{ cause error }

func (e interruption) Is(target error) bool { return target == e.cause }
func (e interruption) Timeout() bool        { return e.cause == context.DeadlineExceeded }
func (e interruption) Temporary() bool      { return e.Timeout() }

func (e interruption) Error() string {
	if e.Timeout() {
		return "i/o timeout"
	}
	return "operation was canceled"
}

// An AddrError says what is wrong with an address.
type AddrError struct {
	Err  string
	Addr string
}

// Error returns the address and its fault.
func (e *AddrError) Error() string {
	switch {
	case e == nil:
		return "<nil>"
	case e.Addr == "":
		return e.Err
	}
	return "address " + e.Addr + ": " + e.Err
}

// Timeout returns false.
func (e *AddrError) Timeout() bool { return false }

// Temporary returns false.
func (e *AddrError) Temporary() bool { return false }

// A ParseError says that Text is not a valid Type.
type ParseError struct {
	Type string
	Text string
}

// Error returns both fields as text.
func (e *ParseError) Error() string { return "invalid " + e.Type + ": " + e.Text }

// Timeout returns false.
func (e *ParseError) Timeout() bool { return false }

// Temporary returns false.
func (e *ParseError) Temporary() bool { return false }

// An UnknownNetworkError is a network's name that cannot be used.
type UnknownNetworkError string

// Error returns the name in a sentence.
func (e UnknownNetworkError) Error() string { return "unknown network " + string(e) }

// Timeout returns false.
func (e UnknownNetworkError) Timeout() bool { return false }

// Temporary returns false.
func (e UnknownNetworkError) Temporary() bool { return false }

// A DNSError says why a name could not be looked up.
type DNSError struct {
	UnwrapErr   error
	Err         string
	Name        string
	Server      string
	IsTimeout   bool
	IsTemporary bool
	IsNotFound  bool
}

// Error returns text such as "lookup nowhere: no such host".
func (e *DNSError) Error() string {
	switch {
	case e == nil:
		return "<nil>"
	case e.Server != "":
		return "lookup " + e.Name + " on " + e.Server + ": " + e.Err
	}
	return "lookup " + e.Name + ": " + e.Err
}

// Unwrap returns e.UnwrapErr.
func (e *DNSError) Unwrap() error { return e.UnwrapErr }

// Timeout returns e.IsTimeout.
func (e *DNSError) Timeout() bool { return e.IsTimeout }

// Temporary reports whether a later try may succeed.
func (e *DNSError) Temporary() bool { return e.IsTemporary || e.IsTimeout }
