// Package strconv converts between strings and booleans, numbers and quoted literals.
package strconv

// IntSize is the width of int and uint in bits.
const IntSize = 64

func signedText(i int64, base int) string
func unsignedText(i uint64, base int) string
func floatText(f float64, format byte, precision, bitSize int) string
func appendSigned(dst []byte, i int64, base int) []byte
func appendUnsigned(dst []byte, i uint64, base int) []byte
func appendFloat(dst []byte, f float64, format byte, precision, bitSize int) []byte

const (
	illegalBase    = "strconv: illegal AppendInt/FormatInt base"
	illegalBitSize = "strconv: illegal AppendFloat/FormatFloat bitSize"
)

// FormatBool returns "true" or "false".
func FormatBool(b bool) string {
	if b {
		return "true"
	}
	return "false"
}

// AppendBool adds FormatBool(b) to dst.
func AppendBool(dst []byte, b bool) []byte { return append(dst, FormatBool(b)...) }

// Itoa returns i in decimal.
func Itoa(i int) string { return signedText(int64(i), 10) }

// FormatInt returns i in a base from 2 to 36, with lower-case letters for digits above 9.
func FormatInt(i int64, base int) string {
	if base < 2 || base > 36 {
		panic(illegalBase)
	}
	return signedText(i, base)
}

// FormatUint is FormatInt for unsigned numbers.
func FormatUint(i uint64, base int) string {
	if base < 2 || base > 36 {
		panic(illegalBase)
	}
	return unsignedText(i, base)
}

// AppendInt adds FormatInt(i, base) to dst.
func AppendInt(dst []byte, i int64, base int) []byte {
	if base < 2 || base > 36 {
		panic(illegalBase)
	}
	return appendSigned(dst, i, base)
}

// AppendUint adds FormatUint(i, base) to dst.
func AppendUint(dst []byte, i uint64, base int) []byte {
	if base < 2 || base > 36 {
		panic(illegalBase)
	}
	return appendUnsigned(dst, i, base)
}

// FormatFloat returns f, taken as a float of bitSize bits (32 or 64), in one of these forms:
//
//	'e', 'E'  -1.25e+03, with prec digits after the point
//	'f'       -1250.00, with prec digits after the point
//	'g', 'G'  'e' for large or small exponents and 'f' otherwise, with prec digits in all
//	'x', 'X'  -0x1.388p+10, with prec digits after the point
//	'b'       -5497558138880000p-42
//
// A negative prec asks for the fewest digits that ParseFloat reads back as f.
func FormatFloat(f float64, fmt byte, prec, bitSize int) string {
	if bitSize != 64 && bitSize != 32 {
		panic(illegalBitSize)
	}
	return floatText(f, fmt, prec, bitSize)
}

// AppendFloat adds FormatFloat(f, fmt, prec, bitSize) to dst.
func AppendFloat(dst []byte, f float64, fmt byte, prec, bitSize int) []byte {
	if bitSize != 64 && bitSize != 32 {
		panic(illegalBitSize)
	}
	return appendFloat(dst, f, fmt, prec, bitSize)
}

// FormatComplex returns c as "(a+bi)", each part as FormatFloat writes it.
// bitSize is 64 or 128.
func FormatComplex(c complex128, fmt byte, prec, bitSize int) string {
	if bitSize != 128 && bitSize != 64 {
		panic("invalid bitSize")
	}
	imaginary, joint := floatText(imag(c), fmt, prec, bitSize/2), "+"
	if imaginary[0] == '-' || imaginary[0] == '+' {
		joint = ""
	}
	return "(" + floatText(real(c), fmt, prec, bitSize/2) + joint + imaginary + "i)"
}
