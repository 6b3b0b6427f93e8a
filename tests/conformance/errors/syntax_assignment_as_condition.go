// An assignment has no value to test.
package main

func main() {
	x := 1
	if x = 2 {
	}
}
