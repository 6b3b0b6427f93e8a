package sort

import (
	"cmp"
	"slices"
)

// Ints puts x in ascending order.
func Ints(x []int) { slices.Sort(x) }

// IntsAreSorted reports whether x is in the order that Ints gives.
func IntsAreSorted(x []int) bool { return slices.IsSorted(x) }

// SearchInts returns the first position in the ascending slice a at which x is or would go.
func SearchInts(a []int, x int) int {
	position, _ := slices.BinarySearch(a, x)
	return position
}

// IntSlice is a []int that implements Interface, in the order that Ints gives.
type IntSlice []int

// Len returns the length of x.
func (x IntSlice) Len() int { return len(x) }

// Less reports whether x[i] goes before x[j].
func (x IntSlice) Less(i, j int) bool { return x[i] < x[j] }

// Swap exchanges x[i] and x[j].
func (x IntSlice) Swap(i, j int) { x[i], x[j] = x[j], x[i] }

// Sort is Ints as a method.
func (x IntSlice) Sort() { Ints(x) }

// Search is SearchInts as a method.
func (x IntSlice) Search(target int) int { return SearchInts(x, target) }

// Float64s puts x in ascending order, with NaNs first.
func Float64s(x []float64) { slices.Sort(x) }

// Float64sAreSorted reports whether x is in the order that Float64s gives.
func Float64sAreSorted(x []float64) bool { return slices.IsSorted(x) }

// SearchFloat64s returns the first position in the ascending slice a at which x is or would go.
func SearchFloat64s(a []float64, x float64) int {
	return Search(len(a), func(i int) bool { return a[i] >= x })
}

// Float64Slice is a []float64 that implements Interface, in the order that Float64s gives.
type Float64Slice []float64

// Len returns the length of x.
func (x Float64Slice) Len() int { return len(x) }

// Less reports whether x[i] goes before x[j].
func (x Float64Slice) Less(i, j int) bool { return cmp.Less(x[i], x[j]) }

// Swap exchanges x[i] and x[j].
func (x Float64Slice) Swap(i, j int) { x[i], x[j] = x[j], x[i] }

// Sort is Float64s as a method.
func (x Float64Slice) Sort() { Float64s(x) }

// Search is SearchFloat64s as a method.
func (x Float64Slice) Search(target float64) int { return SearchFloat64s(x, target) }

// Strings puts x in ascending order.
func Strings(x []string) { slices.Sort(x) }

// StringsAreSorted reports whether x is in the order that Strings gives.
func StringsAreSorted(x []string) bool { return slices.IsSorted(x) }

// SearchStrings returns the first position in the ascending slice a at which x is or would go.
func SearchStrings(a []string, x string) int {
	position, _ := slices.BinarySearch(a, x)
	return position
}

// StringSlice is a []string that implements Interface, in the order that Strings gives.
type StringSlice []string

// Len returns the length of x.
func (x StringSlice) Len() int { return len(x) }

// Less reports whether x[i] goes before x[j].
func (x StringSlice) Less(i, j int) bool { return x[i] < x[j] }

// Swap exchanges x[i] and x[j].
func (x StringSlice) Swap(i, j int) { x[i], x[j] = x[j], x[i] }

// Sort is Strings as a method.
func (x StringSlice) Sort() { Strings(x) }

// Search is SearchStrings as a method.
func (x StringSlice) Search(target string) int { return SearchStrings(x, target) }
