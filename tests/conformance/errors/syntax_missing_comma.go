// A line of a composite literal ends in a comma.
package main

var primes = []int{
	2,
	3
}

func main() {}
