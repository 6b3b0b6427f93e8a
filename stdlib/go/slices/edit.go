package slices

import (
	"math"
	"unsafe"
)

// Clone returns a shallow copy of s, or nil for nil.
func Clone[S ~[]E, E any](s S) S {
	if s == nil {
		return nil
	}
	return append(S{}, s...)
}

// Clip returns s without its spare capacity.
func Clip[S ~[]E, E any](s S) S { return s[:len(s):len(s)] }

// Grow returns s with room to append n elements. It panics if n is negative.
func Grow[S ~[]E, E any](s S, n int) S {
	if n < 0 {
		panic("cannot be negative")
	}
	spare := cap(s) - len(s)
	if n <= spare {
		return s
	}
	grown := append(s[:cap(s)], make(S, n-spare)...)
	return grown[:len(s)]
}

// Concat returns a new slice with the elements of all its arguments, or nil if there are none.
func Concat[S ~[]E, E any](slices ...S) S {
	total := 0
	for _, part := range slices {
		if len(part) > math.MaxInt-total {
			panic("len out of range")
		}
		total += len(part)
	}
	joined := Grow(S(nil), total)
	for _, part := range slices {
		joined = append(joined, part...)
	}
	return joined
}

// Repeat returns a new slice with count copies of x. It panics if count is negative or the length
// overflows.
func Repeat[S ~[]E, E any](x S, count int) S {
	if count < 0 {
		panic("cannot be negative")
	}
	if count > 0 && len(x) > math.MaxInt/count {
		panic("the result of (len(x) * count) overflows")
	}
	repeated := make(S, len(x)*count)
	for filled := copy(repeated, x); filled < len(repeated); {
		filled += copy(repeated[filled:], repeated[:filled])
	}
	return repeated
}

// Reverse reverses s in place.
func Reverse[S ~[]E, E any](s S) {
	last := len(s) - 1
	for i := range len(s) / 2 {
		s[i], s[last-i] = s[last-i], s[i]
	}
}

// Insert returns s with v placed before position i.
func Insert[S ~[]E, E any](s S, i int, v ...E) S {
	_ = s[i:] // Panics if i is out of range.
	return Replace(s, i, i, v...)
}

// Delete returns s without s[i:j], and zeroes the elements that this frees at the end.
func Delete[S ~[]E, E any](s S, i, j int) S {
	removed := len(s[i:j:len(s)])
	copy(s[i:], s[j:])
	return shorten(s, len(s)-removed)
}

// Replace returns s with v in the place of s[i:j], and zeroes any elements that this frees.
func Replace[S ~[]E, E any](s S, i, j int, v ...E) S {
	growth := len(v) - len(s[i:j])
	after := s[j:]
	if growth <= 0 {
		return Delete(s, i+copy(s[i:], v), j)
	}
	if len(s)+growth > cap(s) {
		grown := Grow(s[:i], len(v)+len(after))
		return append(append(grown, v...), after...)
	}
	s = s[:len(s)+growth]
	if overlap(s[j:], v) {
		v = Clone(v) // Moving the rest aside would overwrite it.
	}
	copy(s[j+growth:], after)
	copy(s[i:], v)
	return s
}

// overlap reports whether two slices, neither of them empty, share an element.
func overlap[E any](a, b []E) bool {
	return address(&a[0]) <= address(&b[len(b)-1]) && address(&b[0]) <= address(&a[len(a)-1])
}

func address[E any](element *E) uintptr { return uintptr(unsafe.Pointer(element)) }

// DeleteFunc returns s without the elements that del accepts, and zeroes the freed end.
func DeleteFunc[S ~[]E, E any](s S, del func(E) bool) S {
	kept := 0
	for i, element := range s {
		if del(element) {
			continue
		}
		if kept != i {
			s[kept] = element
		}
		kept++
	}
	return shorten(s, kept)
}

// Compact returns s with each run of equal elements cut to its first, and zeroes the freed end.
func Compact[S ~[]E, E comparable](s S) S {
	return CompactFunc(s, func(a, b E) bool { return a == b })
}

// CompactFunc is Compact with eq to compare each element with the one before it.
func CompactFunc[S ~[]E, E any](s S, eq func(E, E) bool) S {
	kept := min(len(s), 1)
	for i := 1; i < len(s); i++ {
		if eq(s[i], s[i-1]) {
			continue
		}
		if kept != i {
			s[kept] = s[i]
		}
		kept++
	}
	return shorten(s, kept)
}

// shorten zeroes what it cuts off, so that the collector can free what that pointed to.
func shorten[S ~[]E, E any](s S, length int) S {
	clear(s[length:])
	return s[:length]
}
