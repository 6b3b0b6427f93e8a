// Each kind of type literal restricts its parts.
package main

import "unsafe"

var size = 3

type pointer *int
type number interface{ ~int }

type (
	_ [size]int
	_ [size + 1]int
	_ [unknown]int
	_ [-1]int
	_ [1.5]int
	_ ["a"]int
	_ [1 << 70]int
	_ [...]int
	_ map[[]int]int
	_ map[struct{ f func() }]int
	_ struct{ pointer }
	_ struct{ *error }
	_ struct{ unsafe.Pointer }
	_ func(...int, int)
	_ func(a, b ...int)
	_ []number
	_ chan comparable
)

type keyed[K any] map[K]int
type embedding[T any] struct{ T }
type renamed[T any] T
type aliased[T any] = T

func main() {}
