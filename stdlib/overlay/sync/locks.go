package sync

import "sync/atomic"

//minigo:norace
//minigo:lock Mutex.Lock RWMutex.Lock
//minigo:quickly LockQuickly Mutex.Lock
//minigo:quickly UnlockQuickly Mutex.Unlock
//minigo:synchronizes Mutex.Lock Mutex.TryLock Mutex.Unlock WaitGroup.Add WaitGroup.Wait
//minigo:synchronizes RWMutex.Lock RWMutex.TryLock RWMutex.Unlock
//minigo:synchronizes RWMutex.RLock RWMutex.TryRLock RWMutex.RUnlock
//minigo:synchronizes runtime_notifyListAdd runtime_notifyListWait
//minigo:synchronizes runtime_notifyListNotifyAll runtime_notifyListNotifyOne
//minigo:does Lock Mutex.Lock
//minigo:does Unlock Mutex.Unlock
//minigo:does TryMutex Mutex.TryLock
//minigo:does TryRWMutex RWMutex.TryLock RWMutex.TryRLock
//minigo:does Share RWMutex.RLock RWMutex.RUnlock
//minigo:does Add WaitGroup.Add
//minigo:does Wait WaitGroup.Wait

// The runtime works on the memory of these types, so that traces, reports and seeded runs see whole
// operations: see runtime/chan.

//minigo:omit RWMutex.rUnlockSlow syscall_hasWaitingReaders
//minigo:omit runtime_SemacquireWaitGroup runtime_SemacquireRWMutexR runtime_SemacquireRWMutex

// Lock waits until m is free and takes it.
func (m *Mutex) Lock()

// TryLock takes m if that needs no wait, and reports whether it did.
func (m *Mutex) TryLock() bool

// Unlock frees m, from any goroutine. It is a fatal error if m is not locked.
func (m *Mutex) Unlock()

// An RWMutex lets in many readers or one writer. A waiting writer holds back new readers. Its zero
// value is unlocked, and it must not be copied once it has been used.
type RWMutex struct {
	w                    Mutex
	writerSem, readerSem uint32
	state                uint64
}

// Lock waits until there is no reader or writer, and takes rw for writing.
func (rw *RWMutex) Lock()

// TryLock takes rw for writing if that needs no wait, and reports whether it did.
func (rw *RWMutex) TryLock() bool

// Unlock ends a write. It is a fatal error if there is none.
func (rw *RWMutex) Unlock()

// RLock waits until no writer holds or wants rw, and takes it for reading.
func (rw *RWMutex) RLock()

// TryRLock takes rw for reading if that needs no wait, and reports whether it did.
func (rw *RWMutex) TryRLock() bool

// RUnlock ends one read. It is a fatal error if there is none.
func (rw *RWMutex) RUnlock()

// A WaitGroup counts unfinished tasks, and lets goroutines wait until there are none. Its zero
// value is ready for use, and it must not be copied once it has been used.
type WaitGroup struct {
	noCopy       noCopy
	state        atomic.Uint64
	sema, bubble uint32
}

// Add changes the count of tasks by delta. At zero the waiters go on; below zero it panics.
func (wg *WaitGroup) Add(delta int)

// Wait blocks until the count of tasks is zero.
func (wg *WaitGroup) Wait()

// The runtime's record of a Cond's waiters is smaller than the room that Go leaves for it.
func runtime_notifyListCheck(size uintptr) {}
