package slices

import (
	"cmp"
	"iter"
)

// All yields the positions of s with their elements, from first to last.
func All[Slice ~[]E, E any](s Slice) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for i := 0; i < len(s) && yield(i, s[i]); i++ {
		}
	}
}

// Backward yields the positions of s with their elements, from last to first.
func Backward[Slice ~[]E, E any](s Slice) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for i := len(s) - 1; i >= 0 && yield(i, s[i]); i-- {
		}
	}
}

// Values yields the elements of s, from first to last.
func Values[Slice ~[]E, E any](s Slice) iter.Seq[E] {
	return func(yield func(E) bool) {
		for i := 0; i < len(s) && yield(s[i]); i++ {
		}
	}
}

// Chunk yields s in parts of n elements, the last perhaps shorter. It panics if n is below 1.
func Chunk[Slice ~[]E, E any](s Slice, n int) iter.Seq[Slice] {
	if n < 1 {
		panic("cannot be less than 1")
	}
	return func(yield func(Slice) bool) {
		for rest := s; len(rest) > 0; {
			chunk := Clip(rest[:min(n, len(rest))])
			if rest = rest[len(chunk):]; !yield(chunk) {
				return
			}
		}
	}
}

// AppendSeq appends the values of seq to s.
func AppendSeq[Slice ~[]E, E any](s Slice, seq iter.Seq[E]) Slice {
	for value := range seq {
		s = append(s, value)
	}
	return s
}

// Collect returns the values of seq, or nil if it has none.
func Collect[E any](seq iter.Seq[E]) []E { return AppendSeq[[]E](nil, seq) }

// Sorted returns the values of seq in ascending order.
func Sorted[E cmp.Ordered](seq iter.Seq[E]) []E {
	values := Collect(seq)
	Sort(values)
	return values
}

// SortedFunc returns the values of seq in the order that cmp defines.
func SortedFunc[E any](seq iter.Seq[E], cmp func(E, E) int) []E { return SortedStableFunc(seq, cmp) }

// SortedStableFunc is SortedFunc with a promise that equal values keep their order.
func SortedStableFunc[E any](seq iter.Seq[E], cmp func(E, E) int) []E {
	values := Collect(seq)
	SortStableFunc(values, cmp)
	return values
}
