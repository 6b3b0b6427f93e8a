// Goexit cannot be recovered, outlasts a panic inside it, and cancels a panic around it.
package main

import (
	"fmt"
	"runtime"
)

func inGoroutine(f func()) {
	done := make(chan bool)
	go func() {
		defer close(done)
		f()
		fmt.Println("returned")
	}()
	<-done
}

func main() {
	inGoroutine(func() {
		defer func() { fmt.Println("recover gives", recover()) }()
		runtime.Goexit()
	})
	inGoroutine(func() {
		defer fmt.Println("still exiting")
		defer func() { fmt.Println("recovered", recover()) }()
		defer panic("inside")
		runtime.Goexit()
	})
	inGoroutine(func() {
		defer func() { fmt.Println("cancelled, so", recover()) }()
		defer runtime.Goexit()
		panic("around")
	})
}
