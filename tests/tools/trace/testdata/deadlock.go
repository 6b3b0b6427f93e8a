// Two goroutines take two locks in opposite orders, behind a crowd that only wants one of them.
package main

import (
	"sync"
	"time"
)

func transfer(first, second *sync.Mutex) {
	first.Lock()
	time.Sleep(time.Hour)
	second.Lock()
}

func main() {
	var left, right sync.Mutex
	left.Lock() // A trace calls a lock what the source first calls it.
	left.Unlock()
	right.Lock()
	right.Unlock()

	notes := make(chan string, 2)
	notes <- "unread"
	go transfer(&left, &right)
	go transfer(&right, &left)
	time.Sleep(time.Minute)
	for range 20 {
		go func() { left.Lock() }()
	}
	<-make(chan int)
}
