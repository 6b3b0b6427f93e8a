// Each run-time error has Go's text, and is a runtime.Error.
package main

import (
	"fmt"
	"runtime"
	"unsafe"
)

type Mover interface{ Move() }
type Car struct{}

func (Car) Move() {}

var sink any

func try(f func()) {
	defer func() { fmt.Println(recover().(runtime.Error)) }()
	f()
}

func main() {
	minus, zero, five := -1, 0, 5
	var huge uint64 = 1 << 63
	slice, array, text := make([]int, 2, 4), [3]int{}, "abc"

	try(func() { sink = slice[five] })
	try(func() { sink = slice[minus] })
	try(func() { sink = slice[huge] })
	try(func() { array[five] = 1 })
	try(func() { sink = text[five] })
	try(func() { sink = slice[:five] })
	try(func() { sink = slice[five:] })
	try(func() { sink = slice[minus:] })
	try(func() { sink = slice[:huge] })
	try(func() { sink = array[:five] })
	try(func() { sink = array[five:] })
	try(func() { sink = text[:five] })
	try(func() { sink = text[five:] })
	try(func() { sink = slice[:1:five] })
	try(func() { sink = array[:1:five] })
	try(func() { sink = slice[:five:3] })
	try(func() { sink = slice[five:2:3] })
	try(func() { sink = slice[:minus:3] })
	try(func() { sink = [3]int(slice) })

	try(func() { sink = 1 / zero })
	try(func() { sink = 1 << minus })
	try(func() { sink = make([]int, minus) })
	try(func() { sink = make([]int, 1, zero) })
	try(func() { sink = make(chan int, minus) })
	try(func() { s := make([]struct{}, 1<<62); sink = append(s, s...) })
	try(func() { sink = unsafe.Slice((*int)(nil), five) })
	try(func() { sink = unsafe.String(new(byte), minus) })

	var table map[any]int
	try(func() { table[1] = 1 })
	try(func() { sink = table[slice] })
	table = map[any]int{1: 1}
	try(func() { sink = table[slice] })
	try(func() { table[[1]any{table}] = 1 })
	try(func() { sink = any(slice) == any(slice) })

	var mover Mover
	try(func() { mover.Move() })
	try(func() { sink = mover.(Car) })
	try(func() { sink = mover.(error) })
	try(func() { sink = any(1).(string) })
	try(func() { sink = any(1).(Mover) })
	try(func() { outer := any(Car{}); type Car int; sink = outer.(Car) })
	try(func() { mover = (*Car)(nil); sink = mover; sink.(Mover).Move() })
	try(func() { var f func(); f() })
	try(func() { var p *struct{ a, b int }; sink = &p.b })
	try(func() { panic(nil) })
}
