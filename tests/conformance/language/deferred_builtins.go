// Built-in functions and methods can be deferred, with their operands evaluated at once.
package main

import "fmt"

type counter struct{ n int }

func (c counter) show()  { fmt.Println("value", c.n) }
func (c *counter) peek() { fmt.Println("pointer", c.n) }

func halves(s []int) ([]int, []int) { return s[:2], s[2:] }

func main() {
	m, s, c := map[int]bool{1: true, 2: true}, []int{1, 2, 3, 4}, make(chan int)
	func() {
		key, tally := 1, counter{1}
		var shower interface{ show() } = &tally
		defer delete(m, key)
		defer copy(halves(s))
		defer close(c)
		defer tally.show()
		defer tally.peek()
		defer shower.show()
		key, tally.n = 2, 2
	}()
	_, open := <-c
	fmt.Println(m, s, open)

	defer func() { fmt.Println(recover()) }()
	defer recover()
	defer panic("deferred")
}
