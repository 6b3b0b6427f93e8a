package slices

import "cmp"

// Sort puts x in ascending order, with NaNs first.
func Sort[S ~[]E, E cmp.Ordered](x S) { sortOrdered(x) }

// sortOrdered sorts a slice of integers, floating-point numbers or strings.
func sortOrdered(slice any)

// SortFunc puts x in the order that cmp defines: a goes before b if cmp(a, b) is negative.
func SortFunc[S ~[]E, E any](x S, cmp func(a, b E) int) { SortStableFunc(x, cmp) }

// SortStableFunc is SortFunc with a promise that equal elements keep their order.
func SortStableFunc[S ~[]E, E any](x S, cmp func(a, b E) int) {
	descending := 1
	for descending < len(x) && len(x) > insertionLimit && cmp(x[descending], x[descending-1]) < 0 {
		descending++
	}
	if descending == len(x) {
		Reverse(x)
		return
	}
	var scratch []E
	if len(x) > insertionLimit {
		scratch = make([]E, len(x)/2)
	}
	mergeSort(x, scratch, cmp)
}

// IsSorted reports whether x is in the order that Sort gives.
func IsSorted[S ~[]E, E cmp.Ordered](x S) bool { return IsSortedFunc(x, cmp.Compare[E]) }

// IsSortedFunc reports whether x is in the order that cmp defines.
func IsSortedFunc[S ~[]E, E any](x S, cmp func(a, b E) int) bool {
	for i := 1; i < len(x); i++ {
		if cmp(x[i], x[i-1]) < 0 {
			return false
		}
	}
	return true
}

const insertionLimit = 12

// Calls of compare are most of the cost of sorting, and merging makes close to the fewest possible.
func mergeSort[E any](x, scratch []E, compare func(a, b E) int) {
	if len(x) <= insertionLimit {
		insertionSort(x, compare)
		return
	}
	middle := len(x) / 2
	mergeSort(x[:middle], scratch, compare)
	mergeSort(x[middle:], scratch, compare)
	if compare(x[middle], x[middle-1]) >= 0 {
		return
	}
	copy(scratch, x[:middle])
	left, right, end := 0, middle, len(x)
	for next := 0; ; next++ {
		if compare(x[right], scratch[left]) < 0 {
			x[next] = x[right]
			if right++; right == end {
				copy(x[next+1:], scratch[left:middle])
				return
			}
		} else {
			x[next] = scratch[left]
			if left++; left == middle {
				return
			}
		}
	}
}

func insertionSort[E any](x []E, compare func(a, b E) int) {
	for next := 1; next < len(x); next++ {
		element, hole := x[next], next
		for ; hole > 0 && compare(element, x[hole-1]) < 0; hole-- {
			x[hole] = x[hole-1]
		}
		if hole != next { // Others may be reading a slice that is already sorted.
			x[hole] = element
		}
	}
}
