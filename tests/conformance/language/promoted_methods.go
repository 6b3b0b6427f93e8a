// Methods are promoted through embedded values, pointers and interfaces, however they are called.
package main

import "fmt"

type namer interface{ name() string }

type base struct{ a, b string }

func (b base) name() string { return b.a + b.b }
func (b *base) rename()     { b.b += "!" }

type byValue struct {
	pad int8
	base
}
type byPointer struct{ *byValue }
type byInterface struct{ namer }

func main() {
	v := &byValue{base: base{"a", "b"}}
	early := v.name
	byPointer{v}.rename()
	(*byValue).rename(v)
	for _, n := range []namer{*v, v, byPointer{v}, &byPointer{v}, byInterface{v}} {
		fmt.Print(n.name(), namer.name(n), " ")
	}
	fmt.Println(early(), byPointer.name(byPointer{v}))
	defer func() { fmt.Println(recover()) }()
	for _, n := range []namer{v, (*base)(nil)} {
		n.name()
	}
}
