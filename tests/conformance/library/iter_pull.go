// Pull runs a sequence step by step, lets it clean up, and passes on its panic or Goexit.
package main

import (
	"fmt"
	"iter"
	"runtime"
	"slices"
)

func failure(f func()) (caught any) {
	defer func() { caught = recover() }()
	f()
	return nil
}

func counter(yield func(int) bool) {
	defer fmt.Println("cleaned up")
	for n := 1; yield(n); n++ {
	}
}

func main() {
	next, stop := iter.Pull(counter)
	fmt.Println(next())
	fmt.Println(next())
	stop()
	stop()
	fmt.Println(next())

	_, stop = iter.Pull(counter)
	stop()

	pairs, _ := iter.Pull2(slices.All([]string{"only"}))
	fmt.Println(pairs())
	fmt.Println(pairs())

	next, _ = iter.Pull(func(func(int) bool) { panic("in next") })
	fmt.Println(failure(func() { next() }))
	fmt.Println(next())

	next, stop = iter.Pull(func(yield func(int) bool) { yield(1); panic("in stop") })
	next()
	fmt.Println(failure(stop))

	next, _ = iter.Pull(func(func(int) bool) { next() })
	fmt.Println(failure(func() { next() }))

	ended := make(chan string)
	go func() {
		defer close(ended)
		next, _ := iter.Pull(func(func(int) bool) { runtime.Goexit() })
		next()
		ended <- "went on"
	}()
	fmt.Printf("%q\n", <-ended)
}
