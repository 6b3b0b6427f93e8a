// Calls run from left to right, and a variable beside them is read after they have run.
package main

import "fmt"

var global int

func step(n *int) int { *n++; return *n }

func pair() (int, int) {
	n := 0
	return n, step(&n)
}

func pop(s *[]int) int {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}

func say(text string, n int) int { fmt.Print(text, " "); return n }

func main() {
	fmt.Println(pair())
	fmt.Println(global, step(&global), global)
	s := []int{1, 2, 3}
	fmt.Println(len(s), pop(&s), len(s), s)
	s[say("index", 0)], global = say("first", 5), say("second", 6)
	fmt.Println(s, global)
	global += step(&global)
	fmt.Println(global, []int{global, step(&global)})
	m := map[int]int{}
	m[len(m)] = len(m)
	m[7]++
	fmt.Println(m)
	defer func() { fmt.Println(recover(), m) }()
	zero := 0
	m[8] /= zero
}
