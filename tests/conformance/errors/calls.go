// A call gives a function the arguments that it takes.
package main

func two(int, string)     {}
func rest(int, ...string) {}
func pair() (int, int)    { return 1, 2 }

func main() {
	n := 1
	n()
	two()
	two(1)
	two(1, "a", nil)
	two("a", 1)
	two(pair())
	two(pair(), "a")
	two(1, []string{}...)
	rest()
	rest(1, 2)
	rest(1, []int{}...)
	rest(1, "a", []string{}...)
	rest(pair()...)
	two(main(), "a")
	two(int, "a")
}
