// What is ranged over decides how many values there are, and their types.
package main

func main() {
	var s string
	var f float64
	var small int8
	for range f {
	}
	for range 1.5 {
	}
	for range nil {
	}
	for range make(chan<- int) {
	}
	for _, _ = range make(chan int) {
	}
	for _, _ = range 3 {
	}
	for _, _, _ = range s {
	}
	for s = range []int{} {
	}
	for f = range 3 {
	}
	for small = range 300 {
	}
	for range 1 << 70 {
	}
	for _ := range s {
	}
	for range main {
	}
	for range func(int) {} {
	}
	for range func(func() bool) int { return 0 } {
	}
	for range func(func()) {} {
	}
	for range func(func(int, int, int) bool) {} {
	}
	for _ = range func(func() bool) {} {
	}
	_ = small
}
