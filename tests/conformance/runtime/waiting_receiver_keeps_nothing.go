// A goroutine that waits for its next value does not keep the last one alive.
package main

import (
	"fmt"
	"runtime"
	"time"
)

type job struct {
	data *[100]int
	id   int
}

func isCollected(worker func(jobs chan job)) bool {
	jobs, collected := make(chan job, 1), make(chan bool, 1)
	go worker(jobs)
	func() {
		data := new([100]int)
		runtime.SetFinalizer(data, func(*[100]int) { collected <- true })
		jobs <- job{data: data}
	}()
	defer close(jobs)
	for range 1000 {
		runtime.GC()
		select {
		case <-collected:
			return true
		case <-time.After(time.Millisecond):
		}
	}
	return false
}

func main() {
	fmt.Println(isCollected(func(jobs chan job) {
		for j := range jobs {
			j.data[j.id]++
		}
	}))
	fmt.Println(isCollected(func(jobs chan job) {
		for never := make(chan int); ; {
			select {
			case j, ok := <-jobs:
				if !ok {
					return
				}
				j.data[j.id]++
			case <-never:
			}
		}
	}))

	// What a waiting select offers is still whole when it is taken.
	in, out := make(chan int), make(chan int)
	go func(n int) {
		select {
		case v := <-in:
			println(v)
		case out <- n * 2:
		}
	}(21)
	time.Sleep(10 * time.Millisecond)
	fmt.Println(<-out)
}
