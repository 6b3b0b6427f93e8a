// Coroutines: iter.Pull runs a loop in a goroutine of its own, and switches to it directly.
//
// Two trees of different shapes are walked side by side, one leaf at a time.
package main

import (
	"fmt"
	"iter"
)

type tree struct {
	left, right *tree
	leaf        string
}

func leaf(name string) *tree       { return &tree{leaf: name} }
func fork(left, right *tree) *tree { return &tree{left: left, right: right} }

func (t *tree) walk(yield func(string) bool) bool {
	if t.left == nil {
		return yield(t.leaf)
	}
	return t.left.walk(yield) && t.right.walk(yield)
}

func (t *tree) leaves(yield func(string) bool) { t.walk(yield) }

func main() {
	bushy := fork(fork(leaf("ash"), leaf("birch")), fork(leaf("cedar"), leaf("elm")))
	leaning := fork(leaf("ash"), fork(leaf("birch"), fork(leaf("cherry"), leaf("elm"))))

	next, stop := iter.Pull(leaning.leaves)
	defer stop()
	for ours := range bushy.leaves {
		theirs, _ := next()
		if ours != theirs {
			fmt.Println("they differ:", ours, "and", theirs)
			return
		}
		fmt.Println("both have", ours)
	}
}
