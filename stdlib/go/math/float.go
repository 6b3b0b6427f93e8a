package math

// Float64bits returns the IEEE 754 bit pattern of f.
func Float64bits(f float64) uint64

// Float64frombits returns the number whose IEEE 754 bit pattern is b.
func Float64frombits(b uint64) float64

// Float32bits returns the IEEE 754 bit pattern of f.
func Float32bits(f float32) uint32

// Float32frombits returns the number whose IEEE 754 bit pattern is b.
func Float32frombits(b uint32) float32

// Inf returns -Inf for a negative sign, and +Inf otherwise.
func Inf(sign int) float64

// NaN returns a value that is not a number.
func NaN() float64

// IsInf reports whether f is an infinity of the given sign. Zero stands for either sign.
func IsInf(f float64, sign int) bool

// IsNaN reports whether f is not a number.
func IsNaN(f float64) (is bool)

// Signbit reports whether the sign bit of x is set, as it is for -0.
func Signbit(x float64) bool

// Abs returns x with its sign bit cleared.
func Abs(x float64) float64

// Copysign returns f with the sign bit of sign.
func Copysign(f, sign float64) float64

// Max returns the greater argument. +Inf wins over NaN, and NaN over anything else.
func Max(x, y float64) float64

// Min returns the lesser argument. -Inf wins over NaN, and NaN over anything else.
func Min(x, y float64) float64

// Dim returns x-y, or 0 if that is negative.
func Dim(x, y float64) float64

// Floor rounds x down to an integer.
func Floor(x float64) float64

// Ceil rounds x up to an integer.
func Ceil(x float64) float64

// Trunc rounds x towards zero to an integer.
func Trunc(x float64) float64

// Round rounds x to the nearest integer, and halves away from zero.
func Round(x float64) float64

// RoundToEven rounds x to the nearest integer, and halves to the even one.
func RoundToEven(x float64) float64

// Modf splits f at its point. Both parts have the sign of f.
func Modf(f float64) (integer float64, fractional float64)

// Mod returns what is left of x after dividing by y and truncating. It has the sign of x.
func Mod(x, y float64) float64

// Remainder returns x - n*y, where n is the integer nearest to x/y.
func Remainder(x, y float64) float64

// FMA returns x*y + z, rounded once.
func FMA(x, y, z float64) float64

// Frexp splits f into frac × 2**exp, with the magnitude of frac in [½, 1).
func Frexp(f float64) (frac float64, exp int)

// Ldexp returns frac × 2**exp.
func Ldexp(frac float64, exp int) float64

// Logb returns the exponent of the highest power of two that does not exceed the magnitude of x.
func Logb(x float64) float64

// Ilogb is Logb as an integer: MinInt32 for zero, and MaxInt32 for NaN and the infinities.
func Ilogb(x float64) int

// Nextafter returns the neighbour of x on the side of y.
func Nextafter(x, y float64) (r float64)

// Nextafter32 returns the neighbour of x on the side of y.
func Nextafter32(x, y float32) (r float32)
