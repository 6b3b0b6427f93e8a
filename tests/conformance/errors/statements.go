// A statement has an effect, and a condition is boolean.
package main

func main() {
	n := 1
	n
	n + 1
	len("a")
	int(n)
	append([]int{}, 1)
	main
	int
	len
	func() {}
	if n {
	}
	for "a" {
	}
	go len("a")
	defer int(n)
	defer n
	defer recover()
}
