// Each edge of the Go memory model, used as the only thing that orders two accesses.
package main

import (
	"context"
	"fmt"
	"iter"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// ordered writes in one goroutine before signal, and in another after await.
func ordered(signal, await func()) {
	shared := 0
	done := make(chan bool)
	go func() {
		shared++
		signal()
		done <- true
	}()
	await()
	shared++
	<-done
}

func until(condition func() bool) func() {
	return func() {
		for !condition() {
			runtime.Gosched()
		}
	}
}

func channels() {
	unbuffered, buffered, closing := make(chan int), make(chan int, 1), make(chan int)
	ordered(func() { unbuffered <- 1 }, func() { <-unbuffered })
	ordered(func() { <-unbuffered }, func() { unbuffered <- 1 })
	ordered(func() { buffered <- 1 }, func() { <-buffered })
	buffered <- 1
	ordered(func() { <-buffered }, func() { buffered <- 1 })
	ordered(func() { close(closing) }, func() {
		select {
		case <-closing:
		case <-unbuffered:
		}
	})
	ctx, cancel := context.WithCancel(context.Background())
	ordered(cancel, func() { <-ctx.Done() })
}

func locks() {
	var mutex sync.Mutex
	mutex.Lock()
	ordered(mutex.Unlock, mutex.Lock)
	ordered(mutex.Unlock, until(mutex.TryLock))

	var rw sync.RWMutex
	rw.RLock()
	ordered(rw.RUnlock, rw.Lock)

	var group sync.WaitGroup
	group.Add(1)
	ordered(group.Done, group.Wait)

	var once sync.Once
	table := 0
	for range 2 {
		group.Go(func() {
			once.Do(func() { table = 7 })
			_ = 1 / table
		})
	}
	group.Wait()

	var entries sync.Map
	ordered(func() { entries.Store("key", 1) }, until(func() bool {
		_, found := entries.Load("key")
		return found
	}))
}

func atomics() {
	var flag atomic.Bool
	var count atomic.Int64
	var value atomic.Value
	ordered(func() { flag.Store(true) }, until(flag.Load))
	ordered(func() { count.Add(1) }, until(func() bool { return count.CompareAndSwap(1, 2) }))
	ordered(func() { value.Store("set") }, until(func() bool { return value.Load() != nil }))
}

func others() {
	shared := 1
	fired := make(chan int)
	time.AfterFunc(time.Millisecond, func() { fired <- shared })
	<-fired

	next, stop := iter.Pull(func(yield func(int) bool) {
		for shared++; yield(shared); shared++ {
		}
	})
	next()
	shared++
	next()
	stop()

	reader, writer, _ := os.Pipe()
	ordered(func() { writer.WriteString("x") }, func() { reader.Read(make([]byte, 1)) })
}

func neighbours() {
	var flags [8]bool
	var group sync.WaitGroup
	for i := range flags {
		group.Go(func() { flags[i] = true })
	}
	group.Wait()
}

// Memory that one goroutine has dropped is used again by another.
func recycling() {
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			for i := range 3 {
				garbage := make([]int, 4+i)
				garbage[0] = i
				runtime.GC()
			}
		})
	}
	group.Wait()
}

func main() {
	channels()
	locks()
	atomics()
	others()
	neighbours()
	recycling()
	fmt.Println("done")
}
