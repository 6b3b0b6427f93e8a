// NaN fails every comparison, zero keeps its sign, and complex numbers round to their type.
package main

import (
	"fmt"
	"math"
)

func main() {
	nan, zero := math.NaN(), 0.0
	fmt.Println(nan < 1, !(nan >= 1), nan != nan, float32(nan) <= 1, [1]float64{nan} == [1]float64{nan})
	if !(nan < 1) && !(nan > 1) {
		fmt.Println("unordered")
	}
	fmt.Println(1/-zero, min(zero, -zero), max(nan, 1), min(float32(2), 1.5), max("a", "b"))
	a, b := complex64(complex(0.1, 2)), complex64(3-1i)
	fmt.Println(a*b, a/b, -a, real(a), imag(b), complex128(a), a == b)
	c := complex(zero, 1)
	c *= c
	c++
	fmt.Println(c, (1+1i)/c)
}
