// recover stops a panic only when the deferred function itself calls it.
package main

import (
	"fmt"
	"reflect"
)

type Guard struct{ name string }

func (g Guard) Recover() { fmt.Println(g.name, recover()) }

type Embedding struct{ *Guard }

func helper() any { return recover() }

func try(f func()) {
	defer func() { fmt.Println("  escaped:", recover()) }()
	f()
}

func result() (n int) {
	defer func() { n *= 2 }()
	defer func() { recover(); n++ }()
	n = 20
	panic("lost")
}

func main() {
	try(func() { defer func() { fmt.Println("helper", helper()) }(); panic(1) })
	try(func() { defer recover(); panic(2) })
	try(func() { defer func() { defer recover() }(); panic(3) })
	try(func() { defer func() { fmt.Println(recover(), recover()) }(); panic(4) })
	try(func() { defer func() { defer func() { fmt.Println("inner", recover()) }() }(); panic(5) })
	try(func() { defer Guard{"method"}.Recover(); panic(6) })
	try(func() { f := Guard{"method value"}.Recover; defer f(); panic(7) })
	try(func() {
		var guard interface{ Recover() } = Embedding{&Guard{"promoted"}}
		defer guard.Recover()
		panic(8)
	})
	try(func() {
		defer reflect.ValueOf(Guard{"reflected"}).Method(0).Interface().(func())()
		panic(9)
	})
	try(func() { defer panic(11); panic(10) })
	try(func() {
		defer func() { try(func() { panic(13) }) }()
		panic(12)
	})
	try(func() { var f func(); defer f(); fmt.Println("a nil func may be deferred") })
	fmt.Println(result())
}
