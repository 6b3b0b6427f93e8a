// A selector names one field or method that its operand has.
package main

import "strings"

type left struct{ shared int }
type right struct{ shared int }
type both struct {
	left
	right
	name string
}

func (*both) Grow() {}

func main() {
	var b both
	var err *error
	var builder strings.Builder
	_ = b.missing
	_ = b.Name
	_ = b.grow
	_ = b.shared
	_ = err.Error
	_ = builder.len
	_ = both.Grow
	_ = both.name
	_ = len.x
	_ = main().x
	_ = nil.x
	both{}.Grow()
}
