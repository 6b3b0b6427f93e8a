// Small structs passed by value: rays cast at spheres.
package main

import (
	"fmt"
	"math"
)

type vector struct{ x, y, z float64 }

func (a vector) plus(b vector) vector   { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) minus(b vector) vector  { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) times(k float64) vector { return vector{a.x * k, a.y * k, a.z * k} }
func (a vector) dot(b vector) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) unit() vector           { return a.times(1 / math.Sqrt(a.dot(a))) }

type sphere struct {
	centre vector
	radius float64
}

func (s *sphere) hit(from, along vector) (float64, bool) {
	offset := from.minus(s.centre)
	b := offset.dot(along)
	square := b*b - offset.dot(offset) + s.radius*s.radius
	if square < 0 {
		return 0, false
	}
	distance := -b - math.Sqrt(square)
	return distance, distance > 1e-6
}

func shade(scene []sphere, from, along vector, depth int) float64 {
	nearest, best := -1, math.Inf(1)
	for i := range scene {
		if distance, ok := scene[i].hit(from, along); ok && distance < best {
			nearest, best = i, distance
		}
	}
	if nearest < 0 || depth == 0 {
		return 0.5 + along.y/2
	}
	at := from.plus(along.times(best))
	normal := at.minus(scene[nearest].centre).unit()
	return 0.8 * shade(scene, at, along.minus(normal.times(2*along.dot(normal))), depth-1)
}

func main() {
	var scene []sphere
	for i := range 16 {
		scene = append(scene, sphere{vector{float64(i%4)*2 - 3, float64(i/4)*2 - 3, 8}, 0.9})
	}
	const side = 500
	total := 0.0
	for y := range side {
		for x := range side {
			along := vector{float64(x)/side - 0.5, float64(y)/side - 0.5, 1}.unit()
			total += shade(scene, vector{}, along, 4)
		}
	}
	fmt.Printf("%.1f\n", total)
}
