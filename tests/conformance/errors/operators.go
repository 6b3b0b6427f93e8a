// An operator takes operands of one type that it is defined on.
package main

type point struct{ tags []string }

func main() {
	var n int
	var f float64
	var s string
	var p *int
	var a any
	var err error
	var in <-chan int
	var out chan<- int
	_ = n + f
	_ = s + 1
	_ = n && true
	_ = f % 2
	_ = s - s
	_ = !n
	_ = -s
	_ = ^f
	_ = ~n
	_ = *n
	_ = *nil
	_ = &1
	_ = &main
	_ = <-n
	_ = <-out
	in <- 1
	n <- 1
	out <- s
	_ = p + 1
	_ = n == f
	_ = n == nil
	_ = p == 0
	_ = nil == nil
	_ = p < p
	_ = a < a
	_ = true < false
	_ = err == 1
	_ = err == n
	_ = a == main
	_ = point{} == point{}
	_ = [1]func(){} == [1]func(){}
	_ = []int{} == []int{}
	_ = "a" == 1
	_ = 1 + true
	_ = nil + 1
}
