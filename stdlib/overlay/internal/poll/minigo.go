package poll

//minigo:observable runtime_pollUnblock
//minigo:does Outside runtime_pollUnblock

func runtime_pollServerInit() {}

// Only Windows cancels an operation.
func runtime_pollWaitCanceled(ctx uintptr, mode int) {}

//minigo:rename FD.writeLock takeWriteLock
//minigo:rename FD.writeUnlock releaseWriteLock
//minigo:additions

//minigo:seeded isSeeded
func isSeeded() bool

// A seeded run writes to standard output and error without a lock, which it can do because it has
// one thread. The lock would order all goroutines that print, and so hide their races.
func (fd *FD) needsNoLock() bool { return isSeeded() && isStandardOutput(&fd.Sysfd) }

// Close may change the descriptor at any time, so it is read where the race detector does not look.
func isStandardOutput(descriptor *int) bool

func (fd *FD) writeLock() error {
	if fd.needsNoLock() {
		return nil
	}
	return fd.takeWriteLock()
}

func (fd *FD) writeUnlock() {
	if !fd.needsNoLock() {
		fd.releaseWriteLock()
	}
}
