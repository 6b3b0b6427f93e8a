// A name must be declared, and be of the kind that its place needs.
package main

import (
	"strings"
	"unsafe"
)

type point struct{ x int }

var count int

func main() {
	_ = missing
	_ = strings.Missing
	_ = strings.toUpper
	_ = strings
	_ = _
	_ = iota
	_ = point
	_ = len
	_ = unsafe.Sizeof
	var _ count
	var _ strings.ToUpper
	var _ point.x
	var _ main
	var _ nil
	var _ _
	_ = main()
	_ = pair()
}

func pair() (int, int) { return 1, 2 }
