// Preemption: a goroutine that never blocks still has to share.
//
// There is one P, and the hog's loop never gives it up. Every 10 ms sysmon makes it, which is the
// only reason that the countdown gets anywhere.
package main

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"time"
)

func main() {
	runtime.GOMAXPROCS(1)
	var launched atomic.Bool
	stopped := make(chan struct{})
	go func() {
		for !launched.Load() {
		}
		close(stopped)
	}()

	for count := 5; count > 0; count-- {
		time.Sleep(time.Millisecond)
		fmt.Println(count)
	}
	launched.Store(true)
	<-stopped
	fmt.Println("lift-off, and the hog has stopped")
}
