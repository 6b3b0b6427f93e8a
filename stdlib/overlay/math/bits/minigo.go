package bits

// Mul64 returns the two halves of the 128-bit product of x and y.
func Mul64(x, y uint64) (hi, lo uint64)
