// The order of initialisation follows generic functions, but not the methods of generic types.
package main

import "fmt"

func show(name string, value int) int {
	fmt.Println(name, value)
	return value + 1
}

type box[T any] struct{}

func (box[T]) get() int { return viaMethod + late }

func get[T any]() int { return later }

var viaMethod int = show("viaMethod", box[int]{}.get())
var viaFunction = show("viaFunction", get[int]())
var late = show("late", 10)
var later = show("later", 20)

func main() {}
