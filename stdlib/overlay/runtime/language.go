package runtime

import "unsafe"

//minigo:norace
//minigo:observable NumGoroutine printValues
//minigo:does Outside printValues
//minigo:noescape printValues typeEqual typehash

// The compiler calls the functions in this file for parts of the language that have no opcode.

func printValues(newline bool, values ...any)

func complexDivide(a, b complex128) complex128

// minFloat and maxFloat give NaN if either operand is, and order negative zero before zero.
func minFloat(a, b float64) float64
func maxFloat(a, b float64) float64

// Every type descriptor has these two as func values.
func typeEqual(t, a, b unsafe.Pointer) bool
func typehash(t, value unsafe.Pointer, seed uintptr) uintptr

func panicNilReceiver(message string) { panic(plainError(message)) }

// The states in which a range function must not call the loop's body, or return.
const (
	rangeReturnedFalse = 0
	rangePanicked      = 2
	rangeExited        = 3
	rangeRecovered     = 4
)

func panicRangeState(state int) {
	const continued = "range function continued iteration after "
	switch state {
	case rangeReturnedFalse:
		panic(errorString(continued + "function for loop body returned false"))
	case rangePanicked:
		panic(errorString(continued + "loop body panic"))
	case rangeExited:
		panic(errorString(continued + "whole loop exit"))
	case rangeRecovered:
		panic(errorString("range function recovered a loop body panic and did not resume panicking"))
	}
}

func checkUnsafeSlice(pointer unsafe.Pointer, length int, elementSize uintptr) {
	checkExtent("unsafe.Slice", uintptr(pointer), length, elementSize)
}

func checkUnsafeString(pointer unsafe.Pointer, length int) {
	checkExtent("unsafe.String", uintptr(pointer), length, 1)
}

func checkExtent(function string, address uintptr, length int, elementSize uintptr) {
	if address == 0 && length > 0 {
		panic(errorString(function + ": ptr is nil and len is not zero"))
	}
	room := -address
	if length < 0 || elementSize != 0 && uintptr(length) > room/elementSize {
		panic(errorString(function + ": len out of range"))
	}
}

// beginInit reports whether the caller is the one goroutine that must initialise a lazy variable.
// Any other waits until that one has called endInit. That one itself, if it comes back for the
// variable through an interface, finds it still zero, as it would in Go.
func beginInit(state *uint32) bool {
	for {
		if claimed, done := claimInit(state); claimed || done {
			return claimed
		}
		Gosched()
	}
}

func claimInit(state *uint32) (claimed, done bool)

func endInit(state *uint32)
