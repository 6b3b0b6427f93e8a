// Package math provides the usual constants and functions of floating-point arithmetic.
package math

// Mathematical constants, to 63 digits.
const (
	E       = 2.71828182845904523536028747135266249775724709369995957496696763
	Pi      = 3.14159265358979323846264338327950288419716939937510582097494459
	Phi     = 1.61803398874989484820458683436563811772030917980576286213544862
	Sqrt2   = 1.41421356237309504880168872420969807856967187537694807317667974
	SqrtE   = 1.64872127070012814684865078781416357165377610071014801157507931
	SqrtPi  = 1.77245385090551602729816748334114518279754945612238712821380779
	SqrtPhi = 1.27201964951406896425242246173749149171560804184009624861664038
	Ln2     = 0.693147180559945309417232121458176568075500134360255254120680009
	Ln10    = 2.30258509299404568401799145468436420760110148862877297603332790
	Log2E   = 1 / Ln2
	Log10E  = 1 / Ln10
)

// The largest finite and the smallest positive value of each floating-point type.
const (
	MaxFloat32             = 0x1.fffffep127
	MaxFloat64             = 0x1.fffffffffffffp1023
	SmallestNonzeroFloat32 = 0x1p-149
	SmallestNonzeroFloat64 = 0x1p-1074
)

// The range of each integer type.
const (
	MaxInt    = MaxInt64
	MinInt    = MinInt64
	MaxUint   = MaxUint64
	MaxInt8   = 1<<7 - 1
	MinInt8   = -1 << 7
	MaxUint8  = 1<<8 - 1
	MaxInt16  = 1<<15 - 1
	MinInt16  = -1 << 15
	MaxUint16 = 1<<16 - 1
	MaxInt32  = 1<<31 - 1
	MinInt32  = -1 << 31
	MaxUint32 = 1<<32 - 1
	MaxInt64  = 1<<63 - 1
	MinInt64  = -1 << 63
	MaxUint64 = 1<<64 - 1
)
