// Package sync has locks and other ways for goroutines to wait for each other. Its values must
// not be copied once they have been used.
package sync

// A Locker is anything that can be locked and unlocked.
type Locker interface {
	Lock()
	Unlock()
}

// A Mutex lets one goroutine in at a time. Its zero value is unlocked.
type Mutex struct {
	_  noCopy
	mu mutexWords
}

// The runtime works on these words, and on those of the other types here: see runtime/chan.
type mutexWords struct {
	state int32
	sema  uint32
}

type noCopy struct{}

// Lock waits until m is free and takes it.
func (m *Mutex) Lock()

// TryLock takes m if that needs no wait, and reports whether it did.
func (m *Mutex) TryLock() bool

// Unlock frees m, from any goroutine. It is a fatal error if m is not locked.
func (m *Mutex) Unlock()

// An RWMutex lets in many readers or one writer. A waiting writer holds back new readers.
type RWMutex struct {
	writers                          Mutex
	writerSemaphore, readerSemaphore uint32
	state                            uint64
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

// RLocker returns a Locker whose methods are rw's RLock and RUnlock.
func (rw *RWMutex) RLocker() Locker { return (*rlocker)(rw) }

type rlocker RWMutex

func (r *rlocker) Lock()   { (*RWMutex)(r).RLock() }
func (r *rlocker) Unlock() { (*RWMutex)(r).RUnlock() }
