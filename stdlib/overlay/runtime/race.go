package runtime

import "unsafe"

// Go has these only under the tag race. Packages such as golang.org/x/sys/unix use them to tell
// the detector what it cannot see. Without -race they do nothing.

// RaceErrors returns how many races have been reported.
func RaceErrors() int

// RaceReadRange tells the race detector that length bytes at addr have been read.
func RaceReadRange(addr unsafe.Pointer, length int)

// RaceWriteRange tells the race detector that length bytes at addr have been written.
func RaceWriteRange(addr unsafe.Pointer, length int)

// RaceRead is RaceReadRange for one byte.
func RaceRead(addr unsafe.Pointer) { RaceReadRange(addr, 1) }

// RaceWrite is RaceWriteRange for one byte.
func RaceWrite(addr unsafe.Pointer) { RaceWriteRange(addr, 1) }

// RaceAcquire puts what the caller does next after the earlier releases of addr.
func RaceAcquire(addr unsafe.Pointer)

// RaceReleaseMerge puts all that the caller has done before every later RaceAcquire of addr.
func RaceReleaseMerge(addr unsafe.Pointer)

// RaceRelease does the same, and undoes the earlier releases of addr.
func RaceRelease(addr unsafe.Pointer)

// RaceDisable keeps the race detector from counting the calling goroutine's locks, channels and
// the like as order. Its accesses to memory are still checked.
func RaceDisable()

// RaceEnable undoes one call of RaceDisable.
func RaceEnable()
