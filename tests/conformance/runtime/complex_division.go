// Complex division avoids overflow, and treats zeros and infinities as Go does.
package main

import (
	"fmt"
	"math"
)

func main() {
	inf, nan := math.Inf(1), math.NaN()
	values := []complex128{0, 3 - 4i, 1e300 + 1e300i, complex(inf, inf), complex(1, -inf), complex(nan, 1)}
	for _, a := range values {
		for _, b := range values {
			fmt.Print(a/b, " ")
		}
		fmt.Println()
	}
}
