// Narrow integers and bits: a sieve, a checksum, a hash and a random generator.
package main

import (
	"fmt"
	"math/bits"
)

var table [256]uint32

type generator struct{ state uint64 }

func (g *generator) next() uint64 {
	g.state ^= g.state << 13
	g.state ^= g.state >> 7
	g.state ^= g.state << 17
	return g.state
}

func primes(limit int) int {
	composite, count := make([]bool, limit), 0
	for i := 2; i < limit; i++ {
		if composite[i] {
			continue
		}
		count++
		for j := i * i; j < limit; j += i {
			composite[j] = true
		}
	}
	return count
}

func main() {
	for i := range table {
		entry := uint32(i)
		for range 8 {
			entry = entry>>1 ^ 0xedb88320*(entry&1)
		}
		table[i] = entry
	}
	g, data, ones := generator{1}, make([]byte, 4000000), 0
	for i := range data {
		x := g.next()
		data[i] = byte(bits.RotateLeft64(x, 9))
		ones += bits.OnesCount64(x)
	}
	checksum, hash := ^uint32(0), uint32(2166136261)
	for _, b := range data {
		checksum = table[byte(checksum)^b] ^ checksum>>8
		hash = (hash ^ uint32(b)) * 16777619
	}
	fmt.Println(primes(5000000), ones, checksum, hash)
}
