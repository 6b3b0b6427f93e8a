// Each NaN hashes differently, wherever it is kept, so that many in one map do not all collide.
package main

import (
	"fmt"
	"hash/maphash"
	"math"
)

func main() {
	seed := maphash.MakeSeed()
	hashes, keys := map[uint64]bool{}, map[float64]int{}
	for i := range 100 {
		hashes[maphash.Comparable(seed, math.NaN())] = true
		keys[math.NaN()] = i
	}
	fmt.Println(len(hashes), len(keys))
}
