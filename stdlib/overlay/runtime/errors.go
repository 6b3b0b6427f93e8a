package runtime

// Error is the interface of the panics that the language itself raises.
type Error interface {
	error

	// RuntimeError does nothing but tell these errors from others.
	RuntimeError()
}

// The VM makes values of the next five types, and relies on each starting with its text.

type errorString string

func (e errorString) Error() string { return "runtime error: " + string(e) }
func (e errorString) RuntimeError() {}

type plainError string

func (e plainError) Error() string { return string(e) }
func (e plainError) RuntimeError() {}

type boundsError struct{ text string }

func (e boundsError) Error() string { return "runtime error: " + e.text }
func (e boundsError) RuntimeError() {}

// After debug.SetPanicOnFault, a bad address panics with one of these.
type errorAddressString struct {
	text    string
	address uintptr
}

func (e errorAddressString) Error() string { return "runtime error: " + e.text }
func (e errorAddressString) RuntimeError() {}
func (e errorAddressString) Addr() uintptr { return e.address }

// Package math/bits panics with these.
var (
	divideError   error = errorString("integer divide by zero")
	overflowError error = errorString("integer overflow")
)

// A TypeAssertionError is the panic of a type assertion that fails.
type TypeAssertionError struct{ text string }

// Error names the type that was found and the one that was asserted.
func (e *TypeAssertionError) Error() string { return e.text }

// RuntimeError makes it an Error.
func (e *TypeAssertionError) RuntimeError() {}

// A PanicNilError takes the place of nil in panic(nil).
type PanicNilError struct{ _ [0]*PanicNilError }

// Error says what happened.
func (*PanicNilError) Error() string { return "panic called with nil argument" }

// RuntimeError makes it an Error.
func (*PanicNilError) RuntimeError() {}
