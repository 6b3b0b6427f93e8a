// A directive stands alone on its line, and one about a function stands right before it.
package main

import "unsafe" //go:anything

//go:build linux

//go:nosplit
var (
	a int
)

//go:noinline
type ()

//go:unknown is ignored
//go:noinline

//go:norace
func sound() {
	//go:generate is ignored too
	//go:noinline
	println(unsafe.Sizeof(func() {}))
}

//go:systemstack
func reserved() {}

//go:uintptrkeepalive
func alsoReserved() {}

//go:cgo_unsafe_args
func main() {}

//go:linkname sound b c

//go:noinline
