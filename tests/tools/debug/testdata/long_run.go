// Runs for as many turns as its argument says, or else for ever.
package main

import (
	"fmt"
	"os"
	"strconv"
)

var early int

func main() {
	turns := -1
	if len(os.Args) > 1 {
		turns, _ = strconv.Atoi(os.Args[1])
	}
	early = 42 // early
	fmt.Println("running")
	sum := 0
	for i := 0; i != turns; i++ {
		sum += i // turn
	}
	fmt.Println(sum) // done
}
