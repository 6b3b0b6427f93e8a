// Ends with goroutines in every place that one can be, after using the scheduler's rarer paths.
package main

import (
	"runtime"
	"sync"
	"syscall"
	"time"
)

func main() {
	// A thread stays in a system call until the test closes the other end of standard input.
	go syscall.Read(0, make([]byte, 1))

	var locked sync.WaitGroup
	for range 3 {
		locked.Go(func() {
			runtime.LockOSThread()
			for range 20 {
				runtime.Gosched()
				time.Sleep(10 * time.Microsecond)
			}
		})
	}
	procs := runtime.GOMAXPROCS(0)
	for _, n := range []int{procs + 2, 1, procs} {
		runtime.GOMAXPROCS(n)
		runtime.GC()
	}
	locked.Wait()

	never := make(chan int)
	for i := range 900 {
		go func() {
			switch i % 3 {
			case 0:
				<-never
			case 1:
				time.Sleep(time.Hour)
			}
			for {
			}
		}()
	}
}
