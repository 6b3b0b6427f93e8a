package main

import (
	"fmt"
	"slices"
)

var calls int

func square(x int) int { // square
	calls++      // count
	return x * x // product
}

func safely(f func()) (recovered any) {
	defer func() { recovered = recover() }()
	f()
	return nil
}

func main() { // main
	total := 0                // total
	for i := 1; i <= 3; i++ { // loop
		total += square(i) // add
	}
	fmt.Println("total", total)                           // print
	for _, word := range slices.All([]string{"a", "b"}) { // range
		total += len(word) // body
	}
	got := safely(func() { panic("no") }) // recover
	fmt.Println(got, total)               // last
} // end
