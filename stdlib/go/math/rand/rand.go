// Package rand yields pseudo-random numbers, which are not fit for secrets. New programs should use
// math/rand/v2.
package rand

import (
	"internal/random"
	"math"
)

// A Rand turns the numbers of a Source into those of various distributions.
type Rand struct {
	source     Source
	spare      int64 // What Read has left over of a number, lowest byte first.
	spareBytes int
}

// New returns a Rand that draws on src.
func New(src Source) *Rand { return &Rand{source: src} }

// Seed starts the sequence that belongs to seed.
func (r *Rand) Seed(seed int64) {
	r.source.Seed(seed)
	r.spareBytes = 0
}

// Int63 returns 63 random bits.
func (r *Rand) Int63() int64 { return r.source.Int63() }

// Int returns a random int that is not negative.
func (r *Rand) Int() int { return int(r.source.Int63()) }

// Int31 returns 31 random bits.
func (r *Rand) Int31() int32 { return int32(r.source.Int63() >> 32) }

// Uint32 returns 32 random bits.
func (r *Rand) Uint32() uint32 { return uint32(r.source.Int63() >> 31) }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	if wide, ok := r.source.(Source64); ok {
		return wide.Uint64()
	}
	low := r.Uint32()
	return uint64(r.Uint32())<<32 | uint64(low)
}

// below reduces the top bits of a number modulo n. It retries if the number is in the incomplete
// run of n at the end of the range, which would favour small results.
func (r *Rand) below(n int64, droppedBits uint) int64 {
	for lastRun := math.MaxInt64>>droppedBits - (n - 1); ; {
		drawn := r.source.Int63() >> droppedBits
		if result := drawn % n; drawn-result <= lastRun {
			return result
		}
	}
}

// Int63n returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int63n(n int64) int64 {
	if n < 1 {
		panic("invalid argument to Int63n")
	}
	return r.below(n, 0)
}

// Int31n returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int31n(n int32) int32 {
	if n < 1 {
		panic("invalid argument to Int31n")
	}
	return int32(r.below(int64(n), 32))
}

// Intn returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Intn(n int) int {
	switch {
	case n < 1:
		panic("invalid argument to Intn")
	case n > math.MaxInt32:
		return int(r.below(int64(n), 0))
	}
	return int(r.below(int64(n), 32))
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 {
	for {
		if x := float64(r.source.Int63()) * 0x1p-63; x < 1 { // Rounding can reach 1.
			return x
		}
	}
}

// Float32 returns a number in [0, 1).
func (r *Rand) Float32() float32 {
	for {
		if x := float32(r.Float64()); x < 1 {
			return x
		}
	}
}

// Perm returns the numbers in [0, n) in random order.
func (r *Rand) Perm(n int) []int {
	order := make([]int, n)
	for next := range order {
		place := r.Intn(next + 1)
		order[next], order[place] = order[place], next
	}
	return order
}

// Shuffle puts n elements in random order, by calling swap. It panics if n is negative.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	if n < 0 {
		panic("invalid argument to Shuffle")
	}
	for ; n > math.MaxInt32; n-- {
		swap(n-1, r.Intn(n))
	}
	for n > 1 {
		// Lemire's method: the upper half of the product is fair unless the lower half is too small.
		product := uint64(r.Uint32()) * uint64(n)
		if uint32(product) >= -uint32(n)%uint32(n) {
			n--
			swap(n, int(product>>32))
		}
	}
}

// Read fills p with random bytes. It never fails.
func (r *Rand) Read(p []byte) (n int, err error) {
	for i := range p {
		if r.spareBytes == 0 {
			r.spare, r.spareBytes = r.source.Int63(), 63/8
		}
		p[i] = byte(r.spare)
		r.spare, r.spareBytes = r.spare>>8, r.spareBytes-1
	}
	return len(p), nil
}

// NormFloat64 draws from the normal distribution with mean 0 and standard deviation 1.
func (r *Rand) NormFloat64() float64 { return random.Normal(drawer{r}) }

// ExpFloat64 draws from the exponential distribution with mean 1.
func (r *Rand) ExpFloat64() float64 { return random.Exponential(drawer{r}) }

type drawer struct{ from *Rand }

func (d drawer) Uniform() float64 { return d.from.Float64() }

func (d drawer) Draw() (value, layer uint32) {
	bits := d.from.Uint32()
	return bits, bits
}
