// A cycle through a generic type is reported where that type is instantiated.
package main

type box[T any] struct{ value T }

type holder struct{ b box[holder] }

type self[T any] struct{ next self[T] }

type growing[T any] struct{ next [1]growing[[]T] }

type generic[T any] struct{ p plain }
type plain struct{ g generic[int] }

type first[T any] struct{ s second[T] }
type second[T any] struct{ f first[T] }

func main() {
	type local struct{ b box[box[local]] }
}
