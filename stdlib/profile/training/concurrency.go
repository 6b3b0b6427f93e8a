// What concurrent programs commonly ask of the library: locks, timers, contexts and signals.
package main

import (
	"context"
	"fmt"
	"iter"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

func locks() {
	var group sync.WaitGroup
	var mutex sync.Mutex
	var shared sync.RWMutex
	var once sync.Once
	var table sync.Map
	var count atomic.Int64
	var flag atomic.Bool
	var value atomic.Value
	pool := sync.Pool{New: func() any { return new(int) }}
	changed := sync.NewCond(&mutex)
	work := func() {
		once.Do(runtime.Gosched)
		shared.RLock()
		shared.RUnlock()
		shared.Lock()
		defer shared.Unlock()
		table.Store(count.Add(1), 1)
		table.LoadOrStore("a", 2)
		table.Load("a")
		table.Range(func(key, _ any) bool { table.Delete(key); return true })
		pool.Put(pool.Get())
		value.Store(1)
		value.Load()
		mutex.Lock()
		flag.Store(true)
		changed.Signal()
		changed.Broadcast()
		mutex.Unlock()
	}
	mutex.Lock()
	group.Add(1)
	go func() {
		defer group.Done()
		work()
	}()
	group.Go(work)
	for !flag.Load() {
		changed.Wait()
	}
	mutex.Unlock()
	group.Wait()
	next, stop := iter.Pull(slices.Values([]int{1}))
	next()
	stop()
	fmt.Println(count.Load(), runtime.NumCPU(), runtime.NumGoroutine(), runtime.GOMAXPROCS(0))
}

func clocks() {
	start := time.Now()
	ticker := time.NewTicker(time.Millisecond)
	<-ticker.C
	ticker.Stop()
	timer := time.NewTimer(time.Hour)
	timer.Reset(time.Hour)
	timer.Stop()
	time.AfterFunc(0, func() {})
	time.Sleep(time.Millisecond)
	<-time.After(time.Millisecond)
	elapsed := time.Since(start)
	fmt.Println(start, elapsed, elapsed.Seconds(), elapsed.Milliseconds(), elapsed.Round(time.Second), 90*time.Minute,
		start.Add(time.Hour).Sub(start), start.Before(time.Now()), start.Unix(), start.UnixNano(), start.Weekday(),
		start.UTC().Format(time.RFC3339), start.Format(time.DateTime), time.Date(2000, 1, 2, 3, 4, 5, 6, time.UTC).AddDate(0, 1, 0).Year())
	fmt.Println(time.Parse(time.DateOnly, "2000-01-02"))
	fmt.Println(time.ParseDuration("1.5s"))
}

func contexts() {
	parent, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	child, cancel := context.WithCancel(context.WithValue(parent, colourKey{}, 1))
	timed, cancelTimed := context.WithTimeout(child, time.Millisecond)
	defer cancelTimed()
	<-timed.Done()
	cancel()
	fmt.Println(timed.Err(), child.Err(), context.Cause(child), timed.Value(colourKey{}))
}

type colourKey struct{}

func main() {
	locks()
	clocks()
	contexts()
	runtime.GC()
	os.Exit(0)
}
