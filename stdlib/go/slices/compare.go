package slices

import "cmp"

// Equal reports whether both slices have equal elements in the same order. Nil equals empty.
func Equal[S ~[]E, E comparable](s1, s2 S) bool {
	if len(s1) != len(s2) {
		return false
	}
	same := 0
	for same < len(s1) && s1[same] == s2[same] {
		same++
	}
	return same == len(s1)
}

// EqualFunc is Equal with eq to compare the elements.
func EqualFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, eq func(E1, E2) bool) bool {
	if len(s1) != len(s2) {
		return false
	}
	same := 0
	for same < len(s1) && eq(s1[same], s2[same]) {
		same++
	}
	return same == len(s1)
}

// Compare orders two slices as a dictionary orders words, and returns -1, 0 or +1.
func Compare[S ~[]E, E cmp.Ordered](s1, s2 S) int { return CompareFunc(s1, s2, cmp.Compare[E]) }

// CompareFunc returns the first result of compare that is not zero, or else compares the lengths.
func CompareFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, compare func(E1, E2) int) int {
	for i := range min(len(s1), len(s2)) {
		if order := compare(s1[i], s2[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(s1), len(s2))
}
