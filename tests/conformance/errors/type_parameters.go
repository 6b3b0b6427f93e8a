// A value of a type parameter allows only what every type in its set does.
package main

func anything[T any](a, b T) {
	_ = a + b
	_ = a == b
	_ = a < b
	_ = a == nil
	_ = a.field
	_ = a[0]
	_ = a[:]
	_ = *a
	_ = len(a)
	_ = T{}
	_ = make(T)
	a()
	a <- 1
	a = 0
	for range a {
	}
}

func mixed[N int | string, S []int | []string, C chan int | chan string, M map[int]int | map[string]int](n N, s S, c C, m M) {
	_ = n * n
	_ = n + 1
	var _ int = n
	_ = s[0]
	_ = s[:]
	_ = append(s, 1)
	_ = make(S, 1)
	_ = <-c
	_ = <-n
	delete(m, 1)
	n()
	for range s {
	}
}

func main() {}
