// A constant in parentheses takes the type of its context.
package main

import "fmt"

func half[T float32 | float64]() T { return (1) / (2.0) }

func main() {
	var f float64 = (1)
	var c complex64 = ((2))
	var i int8 = (3.0)
	x := 1
	fmt.Println(f, c, i, f+(2), x<<((1+0i)<<x), x<<(1.<<x), half[float32]())
}
