package sync

import "sync/atomic"

// A Once runs one function, one time.
type Once struct {
	done  uint32
	mutex Mutex
}

// Do calls f unless Do has been called before, and returns only when that first call has.
// A call that panics still counts.
func (o *Once) Do(f func()) {
	if atomic.LoadUint32(&o.done) == 0 {
		o.doFirst(f)
	}
}

func (o *Once) doFirst(f func()) {
	o.mutex.Lock()
	defer func() {
		atomic.StoreUint32(&o.done, 1)
		o.mutex.Unlock()
	}()
	if atomic.LoadUint32(&o.done) == 0 {
		f()
	}
}

// OnceFunc returns a function that calls f the first time only. If f panics, so does every call.
func OnceFunc(f func()) func() {
	var (
		once     Once
		returned bool
		failure  any
	)
	first := func() {
		defer func() {
			f = nil
			if !returned {
				failure = recover()
				panic(failure)
			}
		}()
		f()
		returned = true
	}
	return func() {
		if once.Do(first); !returned {
			panic(failure)
		}
	}
}

// OnceValue is OnceFunc for a function with a result, which every call returns.
func OnceValue[T any](f func() T) func() T {
	var result T
	compute := OnceFunc(func() { result = f() })
	return func() T {
		compute()
		return result
	}
}

// OnceValues is OnceFunc for a function with two results, which every call returns.
func OnceValues[T1, T2 any](f func() (T1, T2)) func() (T1, T2) {
	var first T1
	var second T2
	compute := OnceFunc(func() { first, second = f() })
	return func() (T1, T2) {
		compute()
		return first, second
	}
}
