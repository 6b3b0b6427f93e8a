// Each built-in function has its own rules.
package main

type letter byte

func main() {
	var n int
	var s []int
	var in <-chan int
	m := map[string]int{}
	_ = len(n)
	_ = cap(m)
	_ = len()
	_ = len(s, s)
	_ = len(s...)
	_ = append(n, 1)
	_ = append(nil, 1)
	_ = append(s, "a")
	_ = append(s, "a"...)
	_ = append(s, 1, s...)
	_ = append(s...)
	copy(s, n)
	copy(n, s)
	copy(nil, "a")
	copy(s, "a")
	copy(s, []string{})
	copy([]letter{}, []letter{})
	copy([]byte{}, []letter{})
	copy([]letter{}, "a")
	delete(s, 1)
	delete(m, 1)
	clear(n)
	close(n)
	close(in)
	_ = make(int)
	_ = make(n)
	_ = make([]int)
	_ = make(map[int]int, 1, 2)
	_ = make([]int, -1)
	_ = make([]int, 1.5)
	_ = make([]int, "a")
	_ = make([]int, 2, 1)
	_ = new(nil)
	_ = new(1 << 70)
	_ = new()
	_ = min(s, s)
	_ = min(n, "a")
	_ = max(n, 1.5)
	_ = max(n, int8(1))
	_ = complex(n, n)
	_ = complex(float32(1), float64(1))
	_ = real(n)
	_ = imag("a")
	println(nil)
	println(1 << 70)
	panic(1 << 70)
	recover(1)
}
