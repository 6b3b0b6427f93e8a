// Cases are distinct, and can be compared with the tag.
package main

type shape interface{ Area() int }

func generic[T any](t T) {
	switch t {
	}
	switch t.(type) {
	}
	_ = t.(int)
}

func main() {
	var n int
	var s shape
	switch n {
	case 1, 2, 1:
	case "a":
	case int8(n):
	case nil:
	default:
	default:
	}
	switch any(n) {
	case 1, int8(1), 1.0, 1:
	case []int{}:
	}
	switch {
	case n:
	case 1:
	case true, true:
	}
	switch main {
	case nil:
	case main:
	}
	switch nil {
	}
	switch struct{ s []int }{} {
	}
	switch s.(type) {
	case int:
	case nil, nil:
	case shape, shape:
	case 1:
	default:
	default:
	}
	switch n.(type) {
	}
	switch _ := s.(type) {
	}
	select {
	case n = 1:
	case main():
	default:
	default:
	}
}
