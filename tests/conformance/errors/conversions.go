// A conversion needs one value of a type that converts.
package main

type number interface{ ~int }

func generic[T ~int8 | ~string, A any](a A, t T) {
	_ = T(300)
	_ = T(1.5)
	_ = A(1)
	_ = int(t)
	_ = T(a)
	_ = T(nil)
}

func main() {
	var s string
	_ = int(s)
	_ = int("1")
	_ = int(1.5)
	_ = int8(300)
	_ = string(1.5)
	_ = bool(1)
	_ = int(nil)
	_ = []int(s)
	_ = []byte(1)
	_ = error(1)
	_ = error(s)
	_ = number(1)
	_ = int()
	_ = int(1, 2)
	_ = []int([]int{}...)
	_ = [2]string([]int{})
	_ = int(any(1))
}
