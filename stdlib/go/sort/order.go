package sort

const insertionLimit = 12

// sortedOrder returns the positions 0 to n-1 in the order that less gives their elements. No element
// moves meanwhile, so a sort needs fewer than n swaps, and a merge sort can be used to keep the
// calls of less near their minimum.
//
// slices.SortStableFunc would do, but adapting less to it would double the calls.
func sortedOrder(n int, less func(i, j int) bool) []int {
	n = max(n, 0)
	positions := make([]int, n+n/2)
	arrange(positions[:n], positions[n:], 0, less)
	return positions[:n]
}

// arrange fills order with the positions from first onwards, sorted.
func arrange(order, scratch []int, first int, less func(i, j int) bool) {
	if len(order) <= insertionLimit {
		for hole := range order {
			position := first + hole
			for ; hole > 0 && less(position, order[hole-1]); hole-- {
				order[hole] = order[hole-1]
			}
			order[hole] = position
		}
		return
	}
	middle := len(order) / 2
	arrange(order[:middle], scratch, first, less)
	arrange(order[middle:], scratch, first+middle, less)
	if less(order[middle], order[middle-1]) {
		copy(scratch, order[:middle])
		merge(order, scratch[:middle], less)
	}
}

// merge fills order from front, and from the part of order that follows the first len(front).
func merge(order, front []int, less func(i, j int) bool) {
	left, right := 0, len(front)
	a, b := front[left], order[right]
	for next := 0; ; next++ {
		if less(b, a) {
			order[next] = b
			if right++; right == len(order) {
				copy(order[next+1:], front[left:])
				return
			}
			b = order[right]
		} else {
			order[next] = a
			if left++; left == len(front) {
				return
			}
			a = front[left]
		}
	}
}
