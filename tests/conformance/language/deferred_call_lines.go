// A deferred call is made from the line of the return that ran.
package main

import (
	"fmt"
	"runtime"
)

func report() {
	_, _, line, _ := runtime.Caller(1)
	fmt.Println(line)
}

func leave(early bool) {
	defer report()
	if early {
		return
	}
}

func main() {
	leave(true)
	leave(false)
}
