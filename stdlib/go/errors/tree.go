package errors

import "internal/descriptor"

// Unwrap returns what err's Unwrap() error method returns, or nil without such a method.
func Unwrap(err error) error {
	if wrapper, ok := err.(interface{ Unwrap() error }); ok {
		return wrapper.Unwrap()
	}
	return nil
}

// search visits err and everything it wraps, depth first, until match accepts one.
func search(err error, match func(error) bool) bool {
	for ; err != nil; err = Unwrap(err) {
		if match(err) {
			return true
		}
		if fork, ok := err.(interface{ Unwrap() []error }); ok {
			for _, branch := range fork.Unwrap() {
				if search(branch, match) {
					return true
				}
			}
		}
	}
	return false
}

// Is reports whether err, or an error that it wraps, equals target or claims to match it
// through a method Is(error) bool.
func Is(err, target error) bool {
	if err == nil || target == nil {
		return err == target
	}
	mayCompare := descriptor.Of(target).Comparable()
	return search(err, func(candidate error) bool {
		if mayCompare && candidate == target {
			return true
		}
		matcher, ok := candidate.(interface{ Is(error) bool })
		return ok && matcher.Is(target)
	})
}

// As finds the first error in err's tree that is assignable to *target, or whose method
// As(any) bool accepts target, and stores it there. It panics unless target is a non-nil
// pointer to an interface or to a type that implements error.
func As(err error, target any) bool {
	if err == nil {
		return false
	}
	if target == nil {
		panic("errors: target cannot be nil")
	}
	pointer, slot := descriptor.Split(target)
	if pointer.Kind != descriptor.Pointer || slot == nil {
		panic("errors: target must be a non-nil pointer")
	}
	wanted := pointer.Element
	if wanted.Kind != descriptor.Interface && !wanted.Implements(descriptor.For[error]()) {
		panic("errors: *target must be interface or implement error")
	}
	return search(err, func(candidate error) bool {
		if descriptor.Store(wanted, slot, candidate) {
			return true
		}
		converter, ok := candidate.(interface{ As(any) bool })
		return ok && converter.As(target)
	})
}

// AsType is As for a type known when the program is written: it returns the first error in
// err's tree that is an E, or whose method As(any) bool accepts a *E.
func AsType[E error](err error) (E, bool) {
	var found E
	matched := search(err, func(candidate error) bool {
		if typed, ok := candidate.(E); ok {
			found = typed
			return true
		}
		converter, ok := candidate.(interface{ As(any) bool })
		return ok && converter.As(&found)
	})
	if !matched {
		var none E
		return none, false
	}
	return found, true
}
