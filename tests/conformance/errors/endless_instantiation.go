// A generic function cannot call itself with an ever larger type.
package main

func nest[T any](depth int) {
	if depth > 0 {
		nest[*T](depth - 1)
	}
}

func main() { nest[int](3) }
