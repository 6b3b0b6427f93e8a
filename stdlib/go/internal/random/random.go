// Package random holds what the two versions of math/rand have in common.
package random

// Scheduler is a source that draws on the scheduler's randomness, so a seeded run repeats it.
// Goroutines may share it.
type Scheduler struct{}

// Uint64 returns 64 random bits.
func (Scheduler) Uint64() uint64

// Int63 returns 63 random bits.
func (Scheduler) Int63() int64

// Seed does nothing.
func (Scheduler) Seed(int64) {}
