// One block declares a name once.
package main

import "strings"
import "os"
import "os"

var twice, twice int
var strings = 1
var init = 1

type record struct {
	a, a int
	error
	error
	size int
}

func (record) size()   {}
func (record) method() {}
func (record) method() {}

type doer interface {
	do()
	do()
	_()
}

type clash interface {
	doer
	do() int
}

func parameters[T, T any](a, a int) (b, b int) { return }

func main() {
	x := 1
	x := 2
	y, y := 1, 2
	const z = 1
	z, w := 1, 2
	var x int
	_, _, _ = x, y, w
	_ = os.Args
}
