// Package slices has functions that work on slices of any type.
package slices

import "cmp"

// Index returns the position of the first v in s, or -1.
func Index[S ~[]E, E comparable](s S, v E) int {
	for i, element := range s {
		if element == v {
			return i
		}
	}
	return -1
}

// IndexFunc returns the position of the first element that f accepts, or -1.
func IndexFunc[S ~[]E, E any](s S, f func(E) bool) int {
	for i, element := range s {
		if f(element) {
			return i
		}
	}
	return -1
}

// Contains reports whether v is in s.
func Contains[S ~[]E, E comparable](s S, v E) bool { return Index(s, v) != -1 }

// ContainsFunc reports whether f accepts any element of s.
func ContainsFunc[S ~[]E, E any](s S, f func(E) bool) bool { return IndexFunc(s, f) != -1 }

// BinarySearch returns the first position in the ascending slice x at which target is or would be
// inserted, and whether it is there.
func BinarySearch[S ~[]E, E cmp.Ordered](x S, target E) (int, bool) {
	if target != target {
		return 0, len(x) > 0 && x[0] != x[0] // NaNs sort first.
	}
	low, high := 0, len(x)
	for low < high {
		if middle := low + (high-low)>>1; x[middle] >= target {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low, low < len(x) && x[low] == target
}

// BinarySearchFunc is BinarySearch with cmp to compare an element with the target.
func BinarySearchFunc[S ~[]E, E, T any](x S, target T, cmp func(E, T) int) (int, bool) {
	low, high, found := 0, len(x), false
	for low < high {
		middle := low + (high-low)>>1
		if order := cmp(x[middle], target); order >= 0 {
			high, found = middle, order == 0
		} else {
			low = middle + 1
		}
	}
	return low, found
}

// Min returns the least element, or a NaN if there is one. It panics if x is empty.
func Min[S ~[]E, E cmp.Ordered](x S) E {
	least := first(x, "Min")
	for _, element := range x[1:] {
		least = min(least, element)
	}
	return least
}

// Max returns the greatest element, or a NaN if there is one. It panics if x is empty.
func Max[S ~[]E, E cmp.Ordered](x S) E {
	greatest := first(x, "Max")
	for _, element := range x[1:] {
		greatest = max(greatest, element)
	}
	return greatest
}

// MinFunc returns the first of the elements that are least by cmp. It panics if x is empty.
func MinFunc[S ~[]E, E any](x S, cmp func(a, b E) int) E {
	least := first(x, "MinFunc")
	for _, element := range x[1:] {
		if cmp(element, least) < 0 {
			least = element
		}
	}
	return least
}

// MaxFunc returns the first of the elements that are greatest by cmp. It panics if x is empty.
func MaxFunc[S ~[]E, E any](x S, cmp func(a, b E) int) E {
	greatest := first(x, "MaxFunc")
	for _, element := range x[1:] {
		if cmp(element, greatest) > 0 {
			greatest = element
		}
	}
	return greatest
}

func first[E any](x []E, caller string) E {
	if len(x) == 0 {
		panic("slices." + caller + ": empty list")
	}
	return x[0]
}
