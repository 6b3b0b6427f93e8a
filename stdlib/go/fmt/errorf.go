package fmt

import "errors"

// The names of these types and their fields show in %T and %#v, so they are Go's.
type (
	wrapError struct {
		msg string
		err error
	}
	wrapErrors struct {
		msg  string
		errs []error
	}
)

func (e *wrapError) Error() string    { return e.msg }
func (e *wrapError) Unwrap() error    { return e.err }
func (e *wrapErrors) Error() string   { return e.msg }
func (e *wrapErrors) Unwrap() []error { return e.errs }

// Errorf returns an error with Sprintf's text. It wraps the operands of its %w verbs, which
// print like %v, so that errors.Is and errors.As can find them.
func Errorf(format string, a ...any) error {
	if text := appendPlainf(nil, format, a); text != nil {
		return errors.New(freeze(text))
	}
	p := &printer{mayWrap: true}
	message := freeze(p.printf(format, a))
	switch len(p.wrapped) {
	case 0:
		return errors.New(message)
	case 1:
		cause, _ := a[p.wrapped[0]].(error)
		return &wrapError{message, cause}
	}
	var causes []error
	for i, operand := range a {
		if cause, ok := operand.(error); ok && p.wasWrapped(i) {
			causes = append(causes, cause)
		}
	}
	return &wrapErrors{message, causes}
}

func (p *printer) wasWrapped(operand int) bool {
	for _, i := range p.wrapped {
		if i == operand {
			return true
		}
	}
	return false
}
