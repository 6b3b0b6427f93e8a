// Timers: a sleeping goroutine is an entry in a heap, and holds no thread.
//
// The world's laziest sort gives each number an alarm clock and writes down who wakes first.
package main

import (
	"fmt"
	"time"
)

func main() {
	numbers := []int{5, 1, 4, 7, 2, 6, 3}
	awake := make(chan int)
	start := time.Now()
	for _, n := range numbers {
		go func() {
			time.Sleep(time.Until(start.Add(time.Duration(n) * 100 * time.Millisecond)))
			awake <- n
		}()
	}

	fmt.Println("before:", numbers)
	for i := range numbers {
		numbers[i] = <-awake
	}
	fmt.Println("after: ", numbers)
}
