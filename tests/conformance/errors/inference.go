// Type arguments are inferred only where the arguments settle them.
package main

func same[T any](a, b T)        {}
func first[T any]([]T)          {}
func zero[T any]() (t T)        { return }
func sorted[S ~[]E, E any](S)   {}
func apply[T any](T, func(T) T) {}
func takes(func(int, string))   {}

func result() func(int, string) { return same }

func main() {
	var n int
	var s string
	same(n, s)
	same(1, "a")
	same(n, "a")
	same(nil, nil)
	first(n)
	zero()
	sorted(n)
	apply(n, func(string) string { return "" })
	takes(same)
	var f func(int, string) = same
	f = same
	_ = f
}
