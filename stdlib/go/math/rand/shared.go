package rand

import "internal/random"

// shared serves the functions of this file, which goroutines may call at the same time.
var shared *Rand = New(random.Scheduler{})

// Int63 returns 63 random bits.
func Int63() int64 { return shared.Int63() }

// Int returns a random int that is not negative.
func Int() int { return shared.Int() }

// Int31 returns 31 random bits.
func Int31() int32 { return shared.Int31() }

// Uint32 returns 32 random bits.
func Uint32() uint32 { return shared.Uint32() }

// Uint64 returns 64 random bits.
func Uint64() uint64 { return shared.Uint64() }

// Int63n returns a number in [0, n). It panics unless n is positive.
func Int63n(n int64) int64 { return shared.Int63n(n) }

// Int31n returns a number in [0, n). It panics unless n is positive.
func Int31n(n int32) int32 { return shared.Int31n(n) }

// Intn returns a number in [0, n). It panics unless n is positive.
func Intn(n int) int { return shared.Intn(n) }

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

// Seed does nothing: the shared source cannot be seeded.
//
// Deprecated: for numbers that repeat, use New(NewSource(seed)).
func Seed(seed int64) {}

// Read fills p with random bytes. It never fails.
//
// Deprecated: the bytes are not fit for secrets.
func Read(p []byte) (n int, err error) { return New(random.Scheduler{}).Read(p) }
