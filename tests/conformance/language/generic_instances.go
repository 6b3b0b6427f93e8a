// Each instance of a generic function has its own types, constants and methods.
package main

import (
	"fmt"
	"unsafe"
)

type list[T any] struct{ items []T }

func (l *list[T]) add(item T) *list[T] { l.items = append(l.items, item); return l }
func (l list[T]) String() string       { return fmt.Sprint(len(l.items), " items") }

type set[T comparable] = map[T]bool

func local[T any]() any {
	type wrapper struct{ value T }
	return wrapper{}
}

func third[T int | float32 | complex128]() T { return T(10) / 3 }

func describe[T fmt.Stringer](value T) string {
	bound, unbound := value.String, T.String
	return bound() + ", " + unbound(value) + fmt.Sprint(", ", unsafe.Sizeof(value))
}

func first[T string | []byte](text T) T { return text[:1] }

func kind[T any](value any) string {
	switch value.(type) {
	case T:
		return "T"
	case []T, int:
		return "other"
	}
	return "none"
}

func main() {
	l := new(list[string]).add("a")
	fmt.Printf("%T %T %T\n", l, local[int](), set[int8]{})
	fmt.Println(local[int]() == local[int](), local[int]() == local[uint]())
	fmt.Println(third[int](), third[float32](), third[complex128]())
	fmt.Println(describe(l), describe(*l), describe[fmt.Stringer](l))
	fmt.Println(first("go"), first([]byte("go")), kind[int](1), kind[bool](1), kind[error](nil))
}
