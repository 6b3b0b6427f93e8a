// Package tally counts how often things occur.
package tally

import (
	"cmp"
	"iter"
	"slices"
)

// An Entry is an item and the number of times that it was seen.
type Entry[T any] struct {
	Item  T
	Count int
}

// Top returns up to limit of the commonest items. Of two that tie, the smaller comes first.
func Top[T cmp.Ordered](items iter.Seq[T], limit int) []Entry[T] {
	counts := map[T]int{}
	for item := range items {
		counts[item]++
	}
	var entries []Entry[T]
	for item, count := range counts {
		entries = append(entries, Entry[T]{item, count})
	}
	slices.SortFunc(entries, func(a, b Entry[T]) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Item, b.Item))
	})
	return entries[:min(limit, len(entries))]
}
