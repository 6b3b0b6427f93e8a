// Package cmp compares ordered values.
package cmp

// Ordered is satisfied by the types that have the < operator.
type Ordered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64 | ~string
}

// Compare returns -1, 0 or +1 as x is below, equal to or above y. NaNs equal each other, and are
// below every number.
func Compare[T Ordered](x, y T) int {
	switch {
	case x < y:
		return -1
	case x > y:
		return +1
	case x == y:
		return 0
	case x == x: // From here on, at least one is a NaN.
		return +1
	case y == y:
		return -1
	}
	return 0
}

// Less reports whether Compare(x, y) is negative.
func Less[T Ordered](x, y T) bool { return x < y || x != x && y == y }

// Or returns the first of its arguments that is not the zero value, or else the zero value.
func Or[T comparable](vals ...T) (first T) {
	for i := range vals {
		if vals[i] != first {
			return vals[i]
		}
	}
	return first
}
