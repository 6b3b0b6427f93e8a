package random

import "math"

// Zipf draws k with a weight of (offset+k)**-exponent, by the rejection-inversion method of Hörmann
// and Derflinger (1996): it inverts the integral of the weight, rounds, and seldom has to retry.
type Zipf struct {
	from             Drawer
	exponent, offset float64
	end, span        float64 // The range of the integral that draws are mapped to.
	squeeze          float64 // A value that rounds up by no more than this is always accepted.
}

// NewZipf returns a Zipf that draws from 0 to most. It reports whether the parameters are valid.
func NewZipf(from Drawer, exponent, offset float64, most uint64) (Zipf, bool) {
	z := Zipf{from: from, exponent: exponent, offset: offset}
	z.end = z.integral(float64(most) + 0.5)
	z.span = z.integral(0.5) - z.weight(0) - z.end
	z.squeeze = 1 - z.inverse(z.integral(1.5)-z.weight(1))
	return z, exponent > 1 && offset >= 1
}

func power(base, exponent float64) float64 { return math.Exp(exponent * math.Log(base)) }

func (z *Zipf) weight(x float64) float64 { return power(z.offset+x, -z.exponent) }

func (z *Zipf) integral(x float64) float64 { return power(z.offset+x, 1-z.exponent) / (1 - z.exponent) }

func (z *Zipf) inverse(area float64) float64 {
	return power((1-z.exponent)*area, 1/(1-z.exponent)) - z.offset
}

// Next draws a value.
func (z *Zipf) Next() uint64 {
	for {
		area := z.end + z.from.Uniform()*z.span
		x := z.inverse(area)
		if k := math.Floor(x + 0.5); k-x <= z.squeeze || area >= z.integral(k+0.5)-z.weight(k) {
			return uint64(k)
		}
	}
}
