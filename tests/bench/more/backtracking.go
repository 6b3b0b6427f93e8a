// Arrays, recursion and swaps: the n queens, and pancake flips over all permutations.
package main

import "fmt"

const size = 11

type board struct {
	columns         [size]bool
	rising, sinking [2 * size]bool
}

func (b *board) place(row int) int {
	if row == size {
		return 1
	}
	found := 0
	for column := range size {
		if b.columns[column] || b.rising[row+column] || b.sinking[row-column+size] {
			continue
		}
		b.columns[column], b.rising[row+column], b.sinking[row-column+size] = true, true, true
		found += b.place(row + 1)
		b.columns[column], b.rising[row+column], b.sinking[row-column+size] = false, false, false
	}
	return found
}

func flips(stack [9]int) int {
	count := 0
	for ; stack[0] != 0; count++ {
		for i, j := 0, stack[0]; i < j; i, j = i+1, j-1 {
			stack[i], stack[j] = stack[j], stack[i]
		}
	}
	return count
}

func mostFlips(stack *[9]int, from int) int {
	if from == len(stack) {
		return flips(*stack)
	}
	most := 0
	for i := from; i < len(stack); i++ {
		stack[from], stack[i] = stack[i], stack[from]
		most = max(most, mostFlips(stack, from+1))
		stack[from], stack[i] = stack[i], stack[from]
	}
	return most
}

func main() {
	fmt.Println(new(board).place(0), mostFlips(&[9]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, 0))
}
