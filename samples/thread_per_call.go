// Waking Ms: threads are made when they are needed, and only then.
//
// Twenty goroutines block in the kernel at once, so there must be twenty threads, although there
// are two Ps. The second wave finds those threads asleep on the idle list and reuses them. Run it
// with GODEBUG=schedtrace=20 and watch threads= and idlethreads=.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"syscall"
	"time"
)

const divers = 20

func wave() {
	airline := make([]int, 2)
	if err := syscall.Pipe(airline); err != nil {
		panic(err)
	}
	var down, up sync.WaitGroup
	down.Add(divers)
	for range divers {
		up.Go(func() {
			down.Done()
			syscall.Read(airline[0], make([]byte, 1)) // Until the other end is closed.
		})
	}
	down.Wait()
	fmt.Println(divers, "divers are down, and there is still a thread to say so")
	time.Sleep(50 * time.Millisecond)
	syscall.Close(airline[1])
	up.Wait()
	syscall.Close(airline[0])
	fmt.Println("all are back up")
}

func main() {
	runtime.GOMAXPROCS(2)
	wave()
	wave()
}
