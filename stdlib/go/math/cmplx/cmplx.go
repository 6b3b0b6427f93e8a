// Package cmplx provides the elementary functions of complex numbers.
package cmplx

import "math"

// Abs returns the distance of x from the origin.
func Abs(x complex128) float64 { return math.Hypot(real(x), imag(x)) }

// Phase returns the angle of x, in [-Pi, Pi].
func Phase(x complex128) float64 { return math.Atan2(imag(x), real(x)) }

// Polar returns both Abs and Phase.
func Polar(x complex128) (r, θ float64) { return Abs(x), Phase(x) }

// Rect undoes Polar.
func Rect(r, θ float64) complex128 { return complex(r*math.Cos(θ), r*math.Sin(θ)) }

// Conj mirrors x in the real axis.
func Conj(x complex128) complex128 { return complex(real(x), -imag(x)) }

// Inf returns the number whose parts are both +Inf.
func Inf() complex128 { return complex(math.Inf(+1), math.Inf(+1)) }

// NaN returns the value whose parts are both NaN.
func NaN() complex128 { return complex(math.NaN(), math.NaN()) }

// IsInf reports whether either part of x is infinite.
func IsInf(x complex128) bool { return math.IsInf(real(x), 0) || math.IsInf(imag(x), 0) }

// IsNaN reports whether either part of x is NaN, and neither is infinite.
func IsNaN(x complex128) bool { return x != x && !IsInf(x) }

// Sqrt returns the square root of x whose real part is not negative.
func Sqrt(x complex128) complex128

// Exp raises E to the power x.
func Exp(x complex128) complex128

// Log returns the logarithm of x to the base E.
func Log(x complex128) complex128 { return complex(math.Log(Abs(x)), Phase(x)) }

// Log10 returns the logarithm of x to the base 10.
func Log10(x complex128) complex128 {
	natural := Log(x)
	return complex(real(natural)*math.Log10E, imag(natural)*math.Log10E)
}

// Pow raises x to the power y.
func Pow(x, y complex128) complex128 {
	if x == 0 {
		return powerOfZero(y)
	}
	radius, angle := Polar(x)
	if imag(y) == 0 {
		return Rect(math.Pow(radius, real(y)), real(y)*angle)
	}
	return Rect(math.Pow(radius, real(y))*math.Exp(-imag(y)*angle), real(y)*angle+imag(y)*math.Log(radius))
}

func powerOfZero(y complex128) complex128 {
	switch {
	case IsNaN(y):
		return NaN()
	case real(y) > 0:
		return 0
	case real(y) == 0:
		return 1
	case imag(y) == 0:
		return complex(math.Inf(+1), 0)
	}
	return Inf()
}

// Cot is the cotangent.
func Cot(x complex128) complex128 {
	if x == 0 {
		return Inf()
	}
	return 1 / Tan(x)
}

// Sin is the sine.
func Sin(x complex128) complex128

// Cos is the cosine.
func Cos(x complex128) complex128

// Tan is the tangent.
func Tan(x complex128) complex128

// Asin inverts Sin.
func Asin(x complex128) complex128

// Acos inverts Cos.
func Acos(x complex128) complex128

// Atan inverts Tan.
func Atan(x complex128) complex128

// Sinh is the hyperbolic sine.
func Sinh(x complex128) complex128

// Cosh is the hyperbolic cosine.
func Cosh(x complex128) complex128

// Tanh is the hyperbolic tangent.
func Tanh(x complex128) complex128

// Asinh inverts Sinh.
func Asinh(x complex128) complex128

// Acosh inverts Cosh.
func Acosh(x complex128) complex128

// Atanh inverts Tanh.
func Atanh(x complex128) complex128
