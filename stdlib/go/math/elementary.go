package math

// Sqrt returns the square root of x, or NaN if x is negative.
func Sqrt(x float64) float64

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64

// Hypot returns the length of the vector (p, q), without overflowing on the way.
func Hypot(p, q float64) float64

// Pow raises x to the power y.
func Pow(x, y float64) float64

// Pow10 raises 10 to the power n.
func Pow10(n int) float64

// Exp raises E to the power x.
func Exp(x float64) float64

// Exp2 raises 2 to the power x.
func Exp2(x float64) float64

// Expm1 returns Exp(x) - 1, keeping its precision near zero.
func Expm1(x float64) float64

// Log returns the logarithm of x to the base E.
func Log(x float64) float64

// Log2 returns the logarithm of x to the base 2.
func Log2(x float64) float64

// Log10 returns the logarithm of x to the base 10.
func Log10(x float64) float64

// Log1p returns Log(1 + x), keeping its precision near zero.
func Log1p(x float64) float64

// Sin returns the sine of x radians.
func Sin(x float64) float64

// Cos returns the cosine of x radians.
func Cos(x float64) float64

// Sincos returns both the sine and the cosine of x radians.
func Sincos(x float64) (sin, cos float64)

// Tan returns the tangent of x radians.
func Tan(x float64) float64

// Asin returns the angle in [-Pi/2, Pi/2] whose sine is x.
func Asin(x float64) float64

// Acos returns the angle in [0, Pi] whose cosine is x.
func Acos(x float64) float64

// Atan returns the angle in [-Pi/2, Pi/2] whose tangent is x.
func Atan(x float64) float64

// Atan2 returns the angle in [-Pi, Pi] of the point (x, y).
func Atan2(y, x float64) float64

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64

// Asinh inverts Sinh.
func Asinh(x float64) float64

// Acosh inverts Cosh.
func Acosh(x float64) float64

// Atanh inverts Tanh.
func Atanh(x float64) float64
