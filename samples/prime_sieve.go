// Park and ready: a goroutine that waits costs almost nothing.
//
// Every prime found adds a goroutine to a chain, to sift out its multiples. Nearly all of them are
// parked at any moment; a number travels down the chain by waking each in turn.
package main

import "fmt"

func count(limit int, out chan<- int) {
	defer close(out)
	for n := 2; n <= limit; n++ {
		out <- n
	}
}

func sift(prime int, in <-chan int, out chan<- int) {
	defer close(out)
	for n := range in {
		if n%prime != 0 {
			out <- n
		}
	}
}

func main() {
	numbers := make(chan int)
	go count(229, numbers)
	for found := 1; ; found++ {
		prime, ok := <-numbers
		if !ok {
			return
		}
		fmt.Printf("%4d", prime)
		if found%10 == 0 {
			fmt.Println()
		}
		sifted := make(chan int)
		go sift(prime, numbers, sifted)
		numbers = sifted
	}
}
