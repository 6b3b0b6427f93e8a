// Package rand yields pseudo-random numbers, which are not fit for secrets.
package rand

import (
	"internal/random"
	"math"
	"math/bits"
)

// A Source yields 64 random bits at a time. One goroutine may use it at a time.
type Source interface {
	Uint64() uint64
}

// A Rand turns the bits of a Source into numbers of various distributions.
type Rand struct{ source Source }

// New returns a Rand that draws on src.
func New(src Source) *Rand { return &Rand{src} }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 { return r.source.Uint64() }

// Uint32 returns 32 random bits.
func (r *Rand) Uint32() uint32 { return uint32(r.source.Uint64() >> 32) }

// Uint returns a random uint.
func (r *Rand) Uint() uint { return uint(r.source.Uint64()) }

// Int64 returns 63 random bits.
func (r *Rand) Int64() int64 { return int64(r.source.Uint64() & math.MaxInt64) }

// Int32 returns 31 random bits.
func (r *Rand) Int32() int32 { return int32(r.source.Uint64() >> 33) }

// Int returns a random int that is not negative.
func (r *Rand) Int() int { return int(r.source.Uint64() & math.MaxInt) }

// below returns a number in [0, n), by Lemire's method: the upper half of a product is fair unless
// the lower half is too small. Zero stands for any n that its caller, named method, must refuse.
func (r *Rand) below(n uint64, method string) uint64 {
	if n&(n-1) == 0 {
		if n == 0 {
			panic("invalid argument to " + method)
		}
		return r.source.Uint64() & (n - 1)
	}
	for {
		if upper, lower := bits.Mul64(r.source.Uint64(), n); lower >= n || lower >= -n%n {
			return upper
		}
	}
}

// Uint64N returns a number in [0, n). It panics if n is zero.
func (r *Rand) Uint64N(n uint64) uint64 { return r.below(n, "Uint64N") }

// Uint32N returns a number in [0, n). It panics if n is zero.
func (r *Rand) Uint32N(n uint32) uint32 { return uint32(r.below(uint64(n), "Uint32N")) }

// UintN returns a number in [0, n). It panics if n is zero.
func (r *Rand) UintN(n uint) uint { return uint(r.below(uint64(n), "UintN")) }

// Int64N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int64N(n int64) int64 { return int64(r.below(uint64(max(n, 0)), "Int64N")) }

// Int32N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int32N(n int32) int32 { return int32(r.below(uint64(max(n, 0)), "Int32N")) }

// IntN returns a number in [0, n). It panics unless n is positive.
func (r *Rand) IntN(n int) int { return int(r.below(uint64(max(n, 0)), "IntN")) }

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(int64(r.source.Uint64()&(1<<53-1))) * 0x1p-53 }

// Float32 returns a number in [0, 1).
func (r *Rand) Float32() float32 { return float32(r.Uint32()&(1<<24-1)) * 0x1p-24 }

// Perm returns the numbers in [0, n) in random order.
func (r *Rand) Perm(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	r.Shuffle(n, func(a, b int) { order[a], order[b] = order[b], order[a] })
	return order
}

// Shuffle puts n elements in random order, by calling swap. It panics if n is negative.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	if n < 0 {
		panic("invalid argument to Shuffle")
	}
	for ; n > 1; n-- {
		swap(n-1, r.IntN(n))
	}
}

// NormFloat64 draws from the normal distribution with mean 0 and standard deviation 1.
func (r *Rand) NormFloat64() float64 { return random.Normal(drawer{r}) }

// ExpFloat64 draws from the exponential distribution with mean 1.
func (r *Rand) ExpFloat64() float64 { return random.Exponential(drawer{r}) }

type drawer struct{ from *Rand }

func (d drawer) Uniform() float64 { return d.from.Float64() }

func (d drawer) Draw() (value, layer uint32) {
	drawn := d.from.Uint64()
	return uint32(drawn), uint32(drawn >> 32)
}
