package math

// Go's compiler makes each of these one instruction.

func sqrt(x float64) float64

// FMA returns x*y + z, rounded only once.
func FMA(x, y, z float64) float64

// Float32bits returns the IEEE 754 bits of f.
func Float32bits(f float32) uint32

// Float32frombits returns the number whose IEEE 754 bits are b.
func Float32frombits(b uint32) float32
