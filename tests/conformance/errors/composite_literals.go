// The elements of a literal must suit its type.
package main

type point struct{ x, y int }

func main() {
	n := 1
	_ = point{1}
	_ = point{1, 2, 3}
	_ = point{x: 1, 2}
	_ = point{1, y: 2}
	_ = point{z: 1}
	_ = point{X: 1}
	_ = point{x: 1, x: 2}
	_ = point{0: 1}
	_ = point{"a", 1}
	_ = point{{}, 1}
	_ = [1]int{1, 2}
	_ = [1]int{1: 2}
	_ = []int{0: 1, 0: 2}
	_ = []int{n: 1}
	_ = []int{-1: 1}
	_ = []int{{}}
	_ = []*int{{}}
	_ = map[int]int{1}
	_ = map[int]int{1: 1, 1: 2}
	_ = map[any]int{1: 1, 1.0: 2, "a": 3, "a": 4}
	_ = map[int]int{"a": "b"}
	_ = int{}
	_ = missing{n: n}
}
