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

// RaceAcquire puts what the caller does next after every earlier release of addr.
func RaceAcquire(addr unsafe.Pointer)

// RaceReleaseMerge puts all that the caller has done before every later RaceAcquire of addr.
func RaceReleaseMerge(addr unsafe.Pointer)

// RaceRelease is the same as RaceReleaseMerge. Go's would also forget the earlier releases.
func RaceRelease(addr unsafe.Pointer) { RaceReleaseMerge(addr) }

// RaceDisable has no effect: the detector goes on counting the caller's locks and channels as order.
func RaceDisable() {}

// RaceEnable undoes RaceDisable, and so has no effect either.
func RaceEnable() {}
