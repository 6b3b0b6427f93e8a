// Package heap keeps a collection in the order of a binary heap, so that its least element is
// always at position 0. That makes it a priority queue.
package heap

import "sort"

// Interface is a collection that can be sorted, and can grow and shrink at its end. Its Push and
// Pop are for this package to call; other code calls the functions of the same names.
type Interface interface {
	sort.Interface
	// Push adds x as the last element.
	Push(x any)
	// Pop removes the last element and returns it.
	Pop() any
}

// Init puts h into heap order, in linear time.
func Init(h Interface) {
	size := h.Len()
	for parent := size / 2; parent > 0; parent-- {
		sink(h, parent-1, size)
	}
}

// Push adds x to the heap.
func Push(h Interface, x any) {
	h.Push(x)
	rise(h, h.Len()-1)
}

// Pop removes the least element and returns it.
func Pop(h Interface) any {
	last := h.Len() - 1
	h.Swap(0, last)
	sink(h, 0, last)
	return h.Pop()
}

// Remove removes the element at position i and returns it.
func Remove(h Interface, i int) any {
	if last := h.Len() - 1; i != last {
		h.Swap(i, last)
		settle(h, i, last)
	}
	return h.Pop()
}

// Fix restores heap order after the element at position i has changed.
func Fix(h Interface, i int) { settle(h, i, h.Len()) }

func settle(h Interface, position, size int) {
	if sink(h, position, size) == position {
		rise(h, position)
	}
}

// rise swaps an element with its parent for as long as it is less.
func rise(h Interface, position int) {
	for parent := (position - 1) / 2; position > 0 && h.Less(position, parent); parent = (parent - 1) / 2 {
		h.Swap(parent, position)
		position = parent
	}
}

// sink swaps an element with its lesser child for as long as that is less, and returns where it
// ends. Only the first size elements count.
func sink(h Interface, position, size int) int {
	for parents := size / 2; position < parents; {
		child := 2*position + 1
		if child+1 < size && h.Less(child+1, child) {
			child++
		}
		if !h.Less(child, position) {
			break
		}
		h.Swap(position, child)
		position = child
	}
	return position
}
