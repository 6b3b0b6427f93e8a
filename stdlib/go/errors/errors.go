// Package errors makes error values and searches the trees that wrapping builds.
//
// An error wraps others if it has a method Unwrap() error or Unwrap() []error.
package errors

// ErrUnsupported marks an operation that the implementation does not offer.
var ErrUnsupported error = New("unsupported operation")

// The names of the error types and their fields show in %T and %#v, so they are Go's.
type errorString struct{ s string }

func (e *errorString) Error() string { return e.s }

// New returns an error with the given text, unequal to every other error.
func New(text string) error { return &errorString{text} }

type joinError struct{ errs []error }

func (e *joinError) Error() string {
	text := []byte(e.errs[0].Error())
	for _, err := range e.errs[1:] {
		text = append(append(text, '\n'), err.Error()...)
	}
	return string(text)
}

func (e *joinError) Unwrap() []error { return e.errs }

// Join wraps the errors that are not nil in one, whose text has a line for each.
// With none to wrap it returns nil.
func Join(errs ...error) error {
	var kept []error
	for _, err := range errs {
		if err != nil {
			kept = append(kept, err)
		}
	}
	if kept == nil {
		return nil
	}
	return &joinError{kept[:len(kept):len(kept)]}
}
