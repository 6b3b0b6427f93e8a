// A variable escapes even if only a recursive call passes it to the parameter that is kept.
package main

import "fmt"

var kept *int

// q escapes only by becoming the p of the next call.
//
//go:noinline
func keep(p, q *int, depth int) {
	kept = p
	if depth > 0 {
		keep(q, nil, depth-1)
	}
}

//go:noinline
func caller() {
	m, n := 1, 42
	keep(&m, &n, 1)
}

//go:noinline
func scribble(i int) int {
	cells := [4]int{7, 7, 7, 7}
	return cells[i]
}

func main() {
	caller()
	scribble(1)
	fmt.Println(*kept)
}
