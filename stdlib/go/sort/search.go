package sort

// Search returns the first i in [0, n) for which f is true, or n if there is none. Once f is true,
// it must stay true for all greater i.
func Search(n int, f func(int) bool) int {
	low, high := 0, n
	for low < high {
		if middle := low + (high-low)>>1; f(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// Find returns the first i in [0, n) for which cmp is not positive, or n, and whether cmp is zero
// there. cmp(i) compares the target with element i of an ascending collection.
func Find(n int, cmp func(int) int) (i int, found bool) {
	i = Search(n, func(i int) bool { return cmp(i) <= 0 })
	return i, i < n && cmp(i) == 0
}
