package rand

import "internal/random"

// A Zipf draws from a Zipf distribution.
type Zipf struct{ distribution random.Zipf }

// NewZipf returns a Zipf that draws k in [0, imax] with a weight of (v+k)**-s. It returns nil
// unless s > 1 and v >= 1.
func NewZipf(r *Rand, s float64, v float64, imax uint64) *Zipf {
	if distribution, valid := random.NewZipf(drawer{r}, s, v, imax); valid {
		return &Zipf{distribution}
	}
	return nil
}

// Uint64 draws a value.
func (z *Zipf) Uint64() uint64 {
	if z == nil {
		panic("rand: nil Zipf")
	}
	return z.distribution.Next()
}
