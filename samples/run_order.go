// Queues: the newest goroutine runs first, and the others in the order they were started.
//
// Each P has a ring of waiting goroutines and one slot in front of it, runnext. A new goroutine
// takes that slot and pushes its occupant to the back of the ring. When the ring's 256 places are
// full, the older half moves to the global queue.
package main

import (
	"fmt"
	"runtime"
)

// race starts n runners on one P and returns their numbers in the order that they ran.
func race(n int) []int {
	finish := make(chan int, n)
	for runner := 1; runner <= n; runner++ {
		go func() { finish <- runner }()
	}
	order := make([]int, n)
	for place := range order {
		order[place] = <-finish
	}
	return order
}

// usually repeats an experiment, since a preemption can upset any single one.
func usually(experiment func() string) string {
	counts, best := map[string]int{}, ""
	for range 7 {
		result := experiment()
		if counts[result]++; counts[result] > counts[best] {
			best = result
		}
	}
	return best
}

func main() {
	runtime.GOMAXPROCS(1)
	fmt.Println("5 runners:", usually(func() string { return fmt.Sprint(race(5)) }))
	fmt.Println("300 runners:", usually(func() string {
		order := race(300)
		return fmt.Sprintf("%d is first, and %d, which overflowed the ring, is last", order[0], order[299])
	}))
}
