// Goroutines that allocate short-lived trees: time should fall in step with GOMAXPROCS.
package main

import "fmt"

type node struct {
	left, right *node
	weight      int
}

func grow(depth int) *node {
	if depth == 0 {
		return &node{weight: 1}
	}
	return &node{grow(depth - 1), grow(depth - 1), depth}
}

func (n *node) total() int {
	if n == nil {
		return 0
	}
	return n.weight + n.left.total() + n.right.total()
}

func main() {
	const workers = 16
	totals := make(chan int)
	for range workers {
		go func() {
			sum := 0
			for range 600 {
				sum += grow(10).total()
			}
			totals <- sum
		}()
	}
	sum := 0
	for range workers {
		sum += <-totals
	}
	fmt.Println(sum)
}
