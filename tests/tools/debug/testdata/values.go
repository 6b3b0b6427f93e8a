package main

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

type point struct{ x, y int }

type node struct {
	point
	next *node
}

const limit = 10

var names = map[string]int{"b": 2, "a": 1}

func pick[T any](unused float32, items ...T) T {
	return items[0] // pick
}

func main() {
	small, text, ratio := int8(-3), "héllo\x1b", 0.25
	grid := [5]int{1, 2, 3, 4, 5}
	list := []point{{1, 2}, {3, 4}}
	ring := &node{point: point{5, 6}}
	ring.next = ring
	var boxed any = point{7, 8}
	failure := errors.New("broken")
	first := pick(1.5, list...)
	first.y = 20
	if small := "inner"; small != "" {
		fmt.Println(small, first.x) // shadow
	}

	jobs, results := make(chan int, 2), make(chan string)
	var mu sync.Mutex
	var group sync.WaitGroup
	mu.Lock() // lock
	jobs <- 1
	jobs <- 2
	go func() { jobs <- 3 }()
	go func() { <-results }()
	group.Go(func() { mu.Lock() })
	time.Sleep(time.Hour)
	fmt.Println(small, text, ratio, grid[1], ring.x, boxed, failure, names) // waits

	runtime.GC()
	fmt.Println(len(jobs)) // collected
	results <- ""
	group.Wait() // deadlock
}
