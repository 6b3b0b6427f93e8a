// A call that the body of a range over a function has deferred keeps what it captured, even when a
// panic takes it off its list in the middle of a collection.
package main

import "fmt"

type record struct{ values [6]int }

var (
	garbage *record
	intact  int
)

// The loop's body escapes through this variable, so the list of deferred calls is on the heap.
var numbers = func(yield func(int) bool) {
	for i := 0; i < 40 && yield(i); i++ {
	}
}

func deferAndPanic() {
	defer func() { recover() }()
	for i := range numbers {
		kept := &record{[6]int{i}}
		defer func() {
			for range 30 {
				garbage = &record{[6]int{-1}}
			}
			if kept.values[0] == i {
				intact++
			}
		}()
	}
	panic("unwind")
}

func main() {
	for range 30 {
		deferAndPanic()
	}
	fmt.Println(intact, "intact")
}
