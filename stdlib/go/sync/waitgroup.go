package sync

// A WaitGroup counts unfinished tasks, so that goroutines can wait for all of them.
type WaitGroup struct {
	state     uint64
	semaphore uint32
}

// Add changes the count by delta. At zero the waiters go on; below zero it panics.
func (wg *WaitGroup) Add(delta int)

// Done lowers the count by one.
func (wg *WaitGroup) Done() { wg.Add(-1) }

// Wait blocks until the count is zero.
func (wg *WaitGroup) Wait()

// Go runs f in a new goroutine and counts it as a task until it ends.
func (wg *WaitGroup) Go(f func()) {
	wg.Add(1)
	go func() {
		defer func() {
			// A panicking task stays counted, or main could exit before the panic is printed.
			if failure := recover(); failure != nil {
				panic(failure)
			}
			wg.Done()
		}()
		f()
	}()
}
