// A constant is known at compile time and fits its type.
package main

var variable = 1

const (
	notConstant        = variable
	slice       []int  = nil
	small       int8   = 128
	whole       int    = 1.5
	text        string = 1
	left, right        = 1
	extra              = 1, 2
)

const (
	first int8 = 100 * iota
	second
	third
)

const alone
const typed int

func main() {
	_ = int8(100) + 100
	_ = -uint(1)
	_ = 1 << 511 * 2
	_ = 1 << 1e9
	_ = 1 / 0
	_ = 1.0 / 0.0
	_ = variable % 0
	_ = float32(1e30) * 1e30
	_ = variable + 1.5
	_ = variable + 1<<70
	_ = 1e1000000000000
	_ = uint8(1) << 8
}
