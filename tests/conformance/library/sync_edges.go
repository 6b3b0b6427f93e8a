// The less common paths of sync and sync/atomic, and their panics.
package main

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

func failure(f func()) (caught any) {
	defer func() { caught = recover() }()
	f()
	return nil
}

func locks() {
	var mutex sync.Mutex
	fmt.Printf("%v %v %v\n", &mutex, mutex.TryLock(), mutex.TryLock())
	var rw sync.RWMutex
	rw.RLocker().Lock()
	fmt.Println(rw.TryLock(), rw.TryRLock())
	rw.RUnlock()
	rw.RLocker().Unlock()
	fmt.Println(rw.TryLock(), rw.TryRLock())

	cond := sync.NewCond(&mutex)
	cond.Signal()
	copied := *cond
	fmt.Println(failure(copied.Broadcast))

	var group sync.WaitGroup
	group.Go(runtime.Goexit)
	group.Wait()
	fmt.Println(failure(group.Done))
}

func once() {
	var once sync.Once
	fmt.Println(failure(func() { once.Do(func() { panic("first") }) }), failure(func() { once.Do(nil) }))
	calls := 0
	value := sync.OnceValue(func() int { calls++; return 7 })
	broken := sync.OnceFunc(func() { calls++; panic("again") })
	fmt.Println(value(), value(), failure(broken), failure(broken))
	fmt.Println(calls)
}

func containers() {
	var m sync.Map
	fmt.Println(m.LoadOrStore("a", 1))
	fmt.Println(m.LoadOrStore("a", 2))
	fmt.Println(m.CompareAndSwap("a", 2, 3), m.CompareAndSwap("a", 1, 3), m.CompareAndDelete("b", nil))
	fmt.Println(m.Swap("a", nil))
	m.Range(func(key, value any) bool { m.Delete(key); fmt.Println(key, value); return true })
	fmt.Println(m.LoadAndDelete("a"))
	fmt.Println(new(sync.Pool).Get(), (&sync.Pool{New: func() any { return "new" }}).Get())
}

func atomics() {
	var small atomic.Int32
	small.Store(math.MaxInt32)
	fmt.Println(small.Add(1), small.Or(5), small.And(-2), small.Swap(-1), small.CompareAndSwap(-1, -7), small.Load())
	var unsigned uint32
	fmt.Println(atomic.AddUint32(&unsigned, ^uint32(0)), atomic.CompareAndSwapUint32(&unsigned, math.MaxUint32, 1))
	var pointer atomic.Pointer[uint32]
	fmt.Println(pointer.Swap(&unsigned), *pointer.Load(), failure(func() { atomic.AddInt64(nil, 1) }))

	var value atomic.Value
	fmt.Println(value.Load(), value.CompareAndSwap(nil, "a"), value.Swap("b"), value.CompareAndSwap("a", "c"))
	fmt.Println(failure(func() { value.Store(1) }))
	fmt.Println(failure(func() { value.Store(nil) }))
	fmt.Println(failure(func() { value.CompareAndSwap(1, "c") }))
}

func main() {
	locks()
	once()
	containers()
	atomics()
}
