// Package sort sorts and searches slices, and collections that implement Interface.
package sort

// Interface is a collection whose elements are numbered from 0.
type Interface interface {
	// Len returns the number of elements.
	Len() int
	// Less reports whether element i belongs before element j.
	Less(i, j int) bool
	// Swap exchanges elements i and j.
	Swap(i, j int)
}

// Sort puts data in the order that its Less method defines.
func Sort(data Interface) { Stable(data) }

// Stable is Sort with a promise that equal elements keep their order.
func Stable(data Interface) {
	order := sortedOrder(data.Len(), data.Less)
	// Each cycle of the permutation is followed once, and marked as done on the way.
	for start := range order {
		here := start
		for source := order[here]; source != start; source = order[here] {
			data.Swap(here, source)
			order[here], here = here, source
		}
		order[here] = here
	}
}

// IsSorted reports whether data is in order.
func IsSorted(data Interface) bool { return inOrder(data.Len(), data.Less) }

// Reverse returns a view of data whose Less method is turned round.
func Reverse(data Interface) Interface { return &reverse{data} }

type reverse struct{ Interface }

func (r *reverse) Less(i, j int) bool { return r.Interface.Less(j, i) }

// Slice sorts the slice x, where less compares the elements at two positions. It panics if x is
// not a slice.
func Slice(x any, less func(i, j int) bool) { SliceStable(x, less) }

// SliceStable is Slice with a promise that equal elements keep their order.
func SliceStable(x any, less func(i, j int) bool) { permute(x, sortedOrder(length(x), less)) }

// SliceIsSorted reports whether the slice x is in the order that less defines.
func SliceIsSorted(x any, less func(i, j int) bool) bool { return inOrder(length(x), less) }

func inOrder(n int, less func(i, j int) bool) bool {
	for i := 1; i < n; i++ {
		if less(i, i-1) {
			return false
		}
	}
	return true
}

func length(x any) int {
	n, isSlice := sliceLength(x)
	if !isSlice {
		panic("sort: argument is not a slice")
	}
	return n
}

func sliceLength(x any) (n int, isSlice bool)

// permute moves the element at order[i] to position i, for each i.
func permute(slice any, order []int)
