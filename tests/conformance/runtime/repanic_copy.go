// A copy of the recovered value is a new panic, although it is equal.
package main

func main() {
	defer func() { panic(recover().(string)) }()
	panic("disk full")
}
