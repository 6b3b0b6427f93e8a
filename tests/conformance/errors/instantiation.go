// Generic types and functions need type arguments that satisfy their constraints.
package main

type list[T any] []T
type pair[K comparable, V any] struct{}
type number int

func exact[T int | string](T)              {}
func named[T interface{ Name() string }]() {}
func convert[From, To any](From) (to To)   { return }

func main() {
	var _ list
	var _ list[int, int]
	var _ pair[int]
	var _ pair[[]int, int]
	var _ number[int]
	_ = list{}
	_ = list(nil)
	_ = new(list)
	_ = list.x
	_ = exact
	_ = exact[int, int]
	_ = exact[bool]
	_ = exact[number]
	_ = named[int]
	_ = convert[int]
	var _ any = exact
	_ = []func(int){exact}
	exact(1.5)
	exact
}
