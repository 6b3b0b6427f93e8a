// A synctest bubble has its own clock, which moves only when all its goroutines are durably blocked.
package main

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func timers(t *testing.T) {
	start := time.Now()
	fmt.Println(start.UTC())
	time.Sleep(24 * time.Hour)
	fmt.Println("sleep:", time.Since(start))

	ticker := time.NewTicker(time.Minute)
	for range 2 {
		fmt.Println("tick:", (<-ticker.C).UTC())
	}
	ticker.Stop()

	start = time.Now()
	time.AfterFunc(time.Second, func() {
		time.Sleep(time.Second)
		fmt.Println("function:", time.Since(start))
	})
	runtime.GC() // Only the bubble refers to that timer.
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	<-ctx.Done()
	fmt.Println(ctx.Err(), time.Since(start))
}

func durableWaits(t *testing.T) {
	start := time.Now()
	var group sync.WaitGroup
	cond := sync.NewCond(new(sync.Mutex))
	signalled := false
	group.Go(func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		cond.Wait()
		signalled = true
	})
	group.Go(func() {
		next, stop := iter.Pull(func(yield func(int) bool) {
			time.Sleep(time.Minute)
			yield(1)
		})
		defer stop()
		next()
	})
	synctest.Wait()
	fmt.Println("before the signal:", signalled, time.Since(start))
	cond.Signal()
	synctest.Wait()
	fmt.Println("after the signal:", signalled, time.Since(start))
	group.Wait()
	fmt.Println("after the group:", time.Since(start))
}

// A wait for something outside holds the clock still, however long it takes.
func outsideWaits(t *testing.T) {
	var lock sync.Mutex
	lock.Lock()
	outside := make(chan int)
	go func() {
		time.Sleep(5 * time.Millisecond)
		outside <- 1
		time.Sleep(5 * time.Millisecond)
		lock.Unlock()
	}()
	synctest.Test(t, func(*testing.T) {
		start := time.Now()
		select {
		case <-outside:
		case <-time.After(time.Nanosecond):
			fmt.Println("the clock moved")
		}
		defer time.AfterFunc(time.Nanosecond, func() { fmt.Println("the clock moved") }).Stop()
		lock.Lock()
		fmt.Println("outside waits:", time.Since(start))
	})
}

func deadlock(t *testing.T, body func(*testing.T)) {
	defer func() { fmt.Println(recover()) }()
	synctest.Test(t, body)
}

func run(t *testing.T) {
	synctest.Test(t, timers)
	synctest.Test(t, durableWaits)
	outsideWaits(t)
	deadlock(t, func(*testing.T) { <-make(chan int) })
	deadlock(t, func(*testing.T) { go time.Sleep(time.Second) })
}

func main() {
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: "Bubbles", F: run}}, nil, nil)
}
