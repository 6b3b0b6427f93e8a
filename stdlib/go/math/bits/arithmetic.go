package bits

// Add returns x + y + carry, and the carry out of that sum. Carries are 0 or 1.
func Add(x, y, carry uint) (sum, carryOut uint)

// Add32 is Add for 32 bits.
func Add32(x, y, carry uint32) (sum, carryOut uint32)

// Add64 is Add for 64 bits.
func Add64(x, y, carry uint64) (sum, carryOut uint64)

// Sub returns x - y - borrow, and the borrow that it takes. Borrows are 0 or 1.
func Sub(x, y, borrow uint) (diff, borrowOut uint)

// Sub32 is Sub for 32 bits.
func Sub32(x, y, borrow uint32) (diff, borrowOut uint32)

// Sub64 is Sub for 64 bits.
func Sub64(x, y, borrow uint64) (diff, borrowOut uint64)

// Mul returns both halves of the product of x and y.
func Mul(x, y uint) (hi, lo uint)

// Mul32 is Mul for 32 bits.
func Mul32(x, y uint32) (hi, lo uint32)

// Mul64 is Mul for 64 bits.
func Mul64(x, y uint64) (hi, lo uint64)

// Div divides the double-width number (hi, lo) by y. It panics if y is zero, or if the quotient
// does not fit, which is when y <= hi.
func Div(hi, lo, y uint) (quo, rem uint) {
	checkQuotientFits(uint64(hi), uint64(y))
	quotient, remainder := divide(uint64(hi), uint64(lo), uint64(y))
	return uint(quotient), uint(remainder)
}

// Div32 is Div for 32 bits.
func Div32(hi, lo, y uint32) (quo, rem uint32) {
	checkQuotientFits(uint64(hi), uint64(y))
	quotient, remainder := divide(0, uint64(hi)<<32|uint64(lo), uint64(y))
	return uint32(quotient), uint32(remainder)
}

// Div64 is Div for 64 bits.
func Div64(hi, lo, y uint64) (quo, rem uint64) {
	checkQuotientFits(hi, y)
	return divide(hi, lo, y)
}

// Rem returns the remainder of the double-width number (hi, lo) by y, however large the quotient.
func Rem(hi, lo, y uint) uint { return uint(Rem64(uint64(hi), uint64(lo), uint64(y))) }

// Rem32 is Rem for 32 bits.
func Rem32(hi, lo, y uint32) uint32 {
	return uint32(Rem64(0, uint64(hi)<<32|uint64(lo), uint64(y)))
}

// Rem64 is Rem for 64 bits.
func Rem64(hi, lo, y uint64) uint64 {
	_, remainder := divide(hi%y, lo, y)
	return remainder
}

// divide requires hi < y.
func divide(hi, lo, y uint64) (quotient, remainder uint64)

// checkQuotientFits leaves it to the / operator to panic for a zero y.
func checkQuotientFits(hi, y uint64) {
	if hi/y != 0 {
		panic(overflowError{})
	}
}

// overflowError is a runtime.Error.
type overflowError struct{}

func (overflowError) Error() string { return "runtime error: integer overflow" }
func (overflowError) RuntimeError() {}
