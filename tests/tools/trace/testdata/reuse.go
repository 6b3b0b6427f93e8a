// Each round makes locks, a wait group, a cond and a channel where the collector has just freed the
// last round's, which had other names. Every round leaves a lock held and a value in a buffer.
package main

import (
	"runtime"
	"sync"
)

//go:noinline
func even() {
	var evenLock sync.Mutex
	var evenReaders sync.RWMutex
	var evenGroup sync.WaitGroup
	var evenCond sync.Cond
	evenChannel := make(chan int, 1)
	evenLock.Lock()
	evenReaders.RLock()
	evenGroup.Add(1)
	evenCond.Signal()
	evenChannel <- 0
}

//go:noinline
func odd() {
	var oddLock sync.Mutex
	var oddReaders sync.RWMutex
	var oddGroup sync.WaitGroup
	var oddCond sync.Cond
	oddChannel := make(chan int, 1)
	oddLock.Lock()
	oddReaders.RLock()
	oddGroup.Add(1)
	oddCond.Signal()
	oddChannel <- 1
}

func main() {
	var lasting sync.Mutex
	lasting.Lock()
	kept := make(chan int, 1)
	kept <- 7
	for range 100 {
		even()
		runtime.GC()
		odd()
		runtime.GC()
	}
	<-kept
	lasting.Unlock()
}
