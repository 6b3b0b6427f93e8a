package sync

//minigo:norace
//minigo:quickly LockQuickly Mutex.Lock
//minigo:quickly UnlockQuickly Mutex.Unlock
//minigo:synchronizes Mutex.Lock Mutex.TryLock Mutex.Unlock
//minigo:does Lock Mutex.Lock
//minigo:does Unlock Mutex.Unlock

//minigo:omit Mutex.lockSlow Mutex.unlockSlow runtime.go

// These are the same natives as sync.Mutex has.

func (m *Mutex) Lock()
func (m *Mutex) TryLock() bool
func (m *Mutex) Unlock()
