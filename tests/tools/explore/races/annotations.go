//go:build race

// What package runtime lets a program tell the race detector. The argument picks a case, and it
// prints how many races that had. annotations.out has what Go prints.
package main

import (
	"iter"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

var (
	data  int
	bytes [32]byte
	token int
	key   = unsafe.Pointer(&token)
)

// Only time puts these in order, which the detector does not count.
func inTurn(steps ...func()) {
	var all sync.WaitGroup
	for i, step := range steps {
		all.Go(func() {
			time.Sleep(time.Duration(i) * 100 * time.Millisecond)
			step()
		})
	}
	all.Wait()
}

func hidden(f func()) func() {
	return func() {
		runtime.RaceDisable()
		f()
		runtime.RaceEnable()
	}
}

func handOver(release, acquire func()) {
	inTurn(func() { data++; release() }, func() { acquire(); data++ })
}

func at(i int) unsafe.Pointer { return unsafe.Pointer(&bytes[i]) }

func main() {
	var (
		mutex  sync.Mutex
		shared sync.RWMutex
		group  sync.WaitGroup
		once   sync.Once
		flag   atomic.Bool
	)
	buffered, direct := make(chan int, 1), make(chan int)
	lock := func() { mutex.Lock(); mutex.Unlock() }
	release := func() { runtime.RaceRelease(key) }
	merge := func() { runtime.RaceReleaseMerge(key) }
	acquire := func() { runtime.RaceAcquire(key) }
	edges := map[string][2]func(){
		"mutex":      {lock, lock},
		"rwmutex":    {func() { shared.RLock(); shared.RUnlock() }, func() { shared.Lock() }},
		"buffered":   {func() { buffered <- 1 }, func() { <-buffered }},
		"direct":     {func() { direct <- 1 }, func() { <-direct }},
		"close":      {func() { close(direct) }, func() { <-direct }},
		"group":      {group.Done, group.Wait},
		"once":       {func() { once.Do(func() {}) }, func() { once.Do(func() {}) }},
		"atomic":     {func() { flag.Store(true) }, func() { flag.Load() }},
		"annotation": {release, acquire},
	}
	group.Add(1)
	if edge, ok := edges[os.Args[1]]; ok {
		switch os.Args[2] {
		case "shown":
			handOver(edge[0], edge[1])
		case "first-hidden":
			handOver(hidden(edge[0]), edge[1])
		case "second-hidden":
			handOver(edge[0], hidden(edge[1]))
		}
	}
	switch os.Args[1] {
	case "nested":
		handOver(hidden(func() { hidden(func() {})(); lock() }), lock)
	case "enabled-again":
		handOver(func() { hidden(hidden(func() {}))(); lock() }, lock)
	case "other-goroutine":
		inTurn(runtime.RaceDisable, func() { handOver(lock, lock) })
	case "hidden-access":
		inTurn(hidden(func() { data++ }), hidden(func() { data++ }))
	case "hidden-go":
		data++
		hidden(func() { go func() { data++; close(direct) }() })()
		<-direct
	case "hidden-timer":
		data++
		hidden(func() { time.AfterFunc(time.Millisecond, func() { data++; close(direct) }) })()
		<-direct
	case "hidden-pull":
		next, _ := iter.Pull(func(yield func(int) bool) { data++; yield(1) })
		data++
		hidden(func() { next() })()
		println("races", min(runtime.RaceErrors(), 1))
		return
	case "release-replaces":
		inTurn(func() { data++; release() }, release, func() { acquire(); data++ })
	case "merge-keeps":
		inTurn(func() { data++; release() }, merge, func() { acquire(); data++ })
	case "hidden-release-keeps":
		inTurn(func() { data++; release() }, hidden(release), func() { acquire(); data++ })
	case "other-address":
		handOver(release, func() { runtime.RaceAcquire(at(0)) })
	case "nil-address":
		handOver(func() { runtime.RaceRelease(nil) }, func() { runtime.RaceAcquire(nil) })
	case "nil-access":
		inTurn(func() { runtime.RaceWrite(nil) }, func() { runtime.RaceWrite(nil) })
	case "read-read":
		inTurn(func() { runtime.RaceRead(at(3)) }, func() { runtime.RaceRead(at(3)) })
	case "read-write":
		inTurn(func() { runtime.RaceRead(at(3)) }, func() { bytes[3] = 1 })
	case "write-read":
		inTurn(func() { runtime.RaceWrite(at(3)) }, func() { token = int(bytes[3]) })
	case "next-byte":
		inTurn(func() { runtime.RaceWrite(at(3)) }, func() { bytes[4] = 1 })
	case "range-end":
		inTurn(func() { runtime.RaceReadRange(at(3), 18) }, func() { bytes[20] = 1 })
	case "past-range":
		inTurn(func() { runtime.RaceWriteRange(at(3), 18) }, func() { bytes[21] = 1 })
	case "empty-range":
		inTurn(func() { runtime.RaceWriteRange(at(3), 0) }, func() { bytes[3] = 1 })
	case "two-races":
		inTurn(func() { data = 1; token = 1 }, func() { data = 2 }, func() { token = 2 })
	}
	println("races", runtime.RaceErrors())
}
