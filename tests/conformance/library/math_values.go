// Packages math and cmplx give Go's special cases exactly, and its other values to ten digits.
package main

import (
	"fmt"
	. "math"
	"math/cmplx"
)

func main() {
	inputs := []float64{NaN(), Inf(-1), -2.5, -1, Copysign(0, -1), 0, 1e-9, 0.5, 1, 2, 27, 200, Inf(1)}
	for i, f := range []func(float64) float64{Sqrt, Cbrt, Exp, Exp2, Expm1, Log, Log2, Log10, Log1p, Logb, Sin, Cos, Tan, Asin,
		Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Floor, Ceil, Trunc, Round, RoundToEven, Abs, Gamma, Erf, Erfc, Erfinv,
		Erfcinv, J0, J1, Y0, Y1} {
		fmt.Print(i, ":")
		for _, x := range inputs {
			fmt.Printf(" %.10g", f(x))
		}
		fmt.Println()
	}
	for i, f := range []func(x, y float64) float64{Pow, Hypot, Atan2, Max, Min, Dim, Mod, Remainder, Nextafter} {
		for _, x := range inputs {
			fmt.Print(i, " ", x, ":")
			for _, y := range inputs {
				fmt.Printf(" %.10g", f(x, y))
			}
			fmt.Println()
		}
	}
	for _, x := range inputs {
		whole, part := Modf(x)
		fraction, exponent := Frexp(x)
		logarithm, sign := Lgamma(x)
		fmt.Printf("%v %v %v %v %.10g %v %v %v %.10g %.10g\n", whole, part, fraction, exponent, logarithm, sign, Ilogb(x),
			Ldexp(x, 1<<40), Jn(-3, x), Yn(3, x))
	}

	// Programs see the last digit of these.
	fmt.Println(Log10(1000), Log10(1e15), Log2(8), Log2(10), Pow(1.05, 30), Pow(10, -5), Pow(10, 308), Pow(2, -1074), Pow(2, 0.5),
		Pow(-8, 1.0/3), Cbrt(27), Cbrt(1e15), Hypot(3, 4), Hypot(1e200, 1e200), Exp(1), Log(E), Gamma(11), Acos(-1), Acos(0.5))
	var sum uint64
	for n := -330; n < 315; n++ {
		sum = sum*31 + Float64bits(Pow10(n))
	}
	fmt.Println(sum, Float64bits(NaN()), Float32bits(1.5), Nextafter32(1, 2), FMA(0.1, 10, -1))

	for i, f := range []func(complex128) complex128{cmplx.Sqrt, cmplx.Exp, cmplx.Log, cmplx.Log10, cmplx.Sin, cmplx.Cos, cmplx.Tan,
		cmplx.Cot, cmplx.Asin, cmplx.Acos, cmplx.Atan, cmplx.Sinh, cmplx.Cosh, cmplx.Tanh, cmplx.Asinh, cmplx.Acosh, cmplx.Atanh} {
		fmt.Printf("%d: %.10g %.10g %.10g\n", i, f(1+2i), f(-0.5-0.25i), f(cmplx.NaN()))
	}
	fmt.Printf("%v %v %v %.10g %v %v\n", cmplx.Sqrt(-1), cmplx.Sqrt(3+4i), cmplx.Abs(3+4i), cmplx.Pow(1+1i, 2-1i), cmplx.Pow(0, -1), cmplx.IsNaN(cmplx.Inf()))
}
