// Keeps a heap that is too large to mark within one pause, and makes garbage beside it.
package main

type node struct{ left, right *node }

func tree(depth int) *node {
	if depth == 0 {
		return nil
	}
	return &node{tree(depth - 1), tree(depth - 1)}
}

var kept, dropped *node

func main() {
	kept = tree(20)
	for range 60 {
		dropped = tree(16)
	}
}
