package random

import "math"

// A ziggurat, after Marsaglia and Tsang (2000), covers a falling density with layers of equal area.
// Most draws land inside a layer, and cost one comparison and one multiplication. Layer 0 is the
// base, which stands for the tail too.
type ziggurat struct {
	layers  []layer
	tail    float64 // Where the tail starts.
	density func(x float64) float64
}

type layer struct {
	inside uint32  // Draws below this lie wholly under the curve.
	scale  float32 // From a draw to a value.
	height float32
}

var (
	normal *ziggurat = newZiggurat(128, 3.442619855899, 9.91256303526217e-3, 1<<31,
		func(x float64) float64 { return math.Exp(-x * x / 2) },
		func(y float64) float64 { return math.Sqrt(-2 * math.Log(y)) })
	exponential *ziggurat = newZiggurat(256, 7.697117470131487, 3.949659822581572e-3, 1<<32,
		func(x float64) float64 { return math.Exp(-x) },
		func(y float64) float64 { return -math.Log(y) })
)

func newZiggurat(count int, tail, area, draws float64, density, inverse func(float64) float64) *ziggurat {
	layers := make([]layer, count)
	base := area / density(tail)
	layers[0] = layer{uint32(tail / base * draws), float32(base / draws), 1}
	for i, width := count-1, tail; i > 0; i-- {
		above := 0.0
		if i > 1 {
			above = inverse(area/width + density(width))
		}
		layers[i] = layer{uint32(above / width * draws), float32(width / draws), float32(density(width))}
		width = above
	}
	return &ziggurat{layers, tail, density}
}

// underCurve decides about a value in the part of a layer that the curve crosses.
func (z *ziggurat) underCurve(index uint32, x, uniform float64) bool {
	low, high := z.layers[index].height, z.layers[index-1].height
	return low+float32(uniform)*(high-low) < float32(z.density(x))
}

// A Drawer supplies the bits for a value and for its layer, and numbers in [0, 1).
type Drawer interface {
	Draw() (value, layer uint32)
	Uniform() float64
}

// Normal draws from the standard normal distribution.
func Normal(from Drawer) float64 {
	for z := normal; ; {
		bits, index := from.Draw()
		index %= uint32(len(z.layers))
		x := float64(int32(bits)) * float64(z.layers[index].scale)
		switch {
		case min(bits, -bits) < z.layers[index].inside:
			return x
		case index == 0:
			return math.Copysign(normalTail(from, z.tail), x)
		case z.underCurve(index, x, from.Uniform()):
			return x
		}
	}
}

func normalTail(from Drawer, start float64) float64 {
	for {
		beyond := -math.Log(from.Uniform()) * (1 / start)
		if -2*math.Log(from.Uniform()) >= beyond*beyond {
			return start + beyond
		}
	}
}

// Exponential draws from the exponential distribution whose mean is 1.
func Exponential(from Drawer) float64 {
	for z := exponential; ; {
		bits, index := from.Draw()
		index %= uint32(len(z.layers))
		x := float64(bits) * float64(z.layers[index].scale)
		switch {
		case bits < z.layers[index].inside:
			return x
		case index == 0:
			return z.tail - math.Log(from.Uniform())
		case z.underCurve(index, x, from.Uniform()):
			return x
		}
	}
}
