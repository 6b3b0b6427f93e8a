// Equal constants are one value, so panicking with the same one again is reported once.
package main

func main() {
	defer func() {
		recover()
		panic("disk full")
	}()
	panic("disk full")
}
