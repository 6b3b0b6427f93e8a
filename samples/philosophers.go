// Package sync: a goroutine that waits for a lock parks, and its thread goes on to other work.
//
// Five philosophers share five forks. Each takes the lower-numbered fork first. Delete the line
// that sees to that, and let `minigo explore` find the dinner at which they all starve.
package main

import (
	"fmt"
	"sync"
)

const seats = 5

func main() {
	var (
		forks  [seats]sync.Mutex
		uses   [seats]int // Each is guarded by its fork.
		grace  sync.Once
		dinner sync.WaitGroup
	)
	for seat := range seats {
		dinner.Go(func() {
			grace.Do(func() { fmt.Println("somebody says grace, and only once") })
			first, second := seat, (seat+1)%seats
			first, second = min(first, second), max(first, second)
			for range seat + 1 {
				forks[first].Lock()
				forks[second].Lock()
				uses[first]++
				uses[second]++
				forks[second].Unlock()
				forks[first].Unlock()
			}
		})
	}
	dinner.Wait()
	for fork, count := range uses {
		fmt.Println("fork", fork, "was used", count, "times")
	}
}
