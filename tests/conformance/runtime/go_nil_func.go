// Starting a nil func is a fatal error, which runs no deferred call.
package main

import "fmt"

func main() {
	defer fmt.Println("not printed")
	var f func()
	go f()
}
