package rand

import "internal/random"

// shared serves the functions of this file, which goroutines may call at the same time.
var shared *Rand = New(random.Scheduler{})

// Uint64 returns 64 random bits.
func Uint64() uint64 { return shared.Uint64() }

// Uint32 returns 32 random bits.
func Uint32() uint32 { return shared.Uint32() }

// Uint returns a random uint.
func Uint() uint { return shared.Uint() }

// Int64 returns 63 random bits.
func Int64() int64 { return shared.Int64() }

// Int32 returns 31 random bits.
func Int32() int32 { return shared.Int32() }

// Int returns a random int that is not negative.
func Int() int { return shared.Int() }

// Uint64N returns a number in [0, n). It panics if n is zero.
func Uint64N(n uint64) uint64 { return shared.Uint64N(n) }

// Uint32N returns a number in [0, n). It panics if n is zero.
func Uint32N(n uint32) uint32 { return shared.Uint32N(n) }

// UintN returns a number in [0, n). It panics if n is zero.
func UintN(n uint) uint { return shared.UintN(n) }

// Int64N returns a number in [0, n). It panics unless n is positive.
func Int64N(n int64) int64 { return shared.Int64N(n) }

// Int32N returns a number in [0, n). It panics unless n is positive.
func Int32N(n int32) int32 { return shared.Int32N(n) }

// IntN returns a number in [0, n). It panics unless n is positive.
func IntN(n int) int { return shared.IntN(n) }

// Float64 returns a number in [0, 1).
func Float64() float64 { return shared.Float64() }

// Float32 returns a number in [0, 1).
func Float32() float32 { return shared.Float32() }

// Perm returns the numbers in [0, n) in random order.
func Perm(n int) []int { return shared.Perm(n) }

// Shuffle puts n elements in random order, by calling swap. It panics if n is negative.
func Shuffle(n int, swap func(i, j int)) { shared.Shuffle(n, swap) }

// NormFloat64 draws from the normal distribution with mean 0 and standard deviation 1.
func NormFloat64() float64 { return shared.NormFloat64() }

// ExpFloat64 draws from the exponential distribution with mean 1.
func ExpFloat64() float64 { return shared.ExpFloat64() }

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// N returns a number in [0, n), of any integer type. It panics unless n is positive.
func N[Int integer](n Int) Int { return Int(shared.below(uint64(max(n, 0)), "N")) }
