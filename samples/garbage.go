// Memory: the collector frees cycles, and a goroutine's stack grows as it needs to.
package main

import (
	"fmt"
	"runtime"
)

type bead struct {
	next  *bead
	glass [1000]byte
}

// necklace is a cycle, which counting references would never free.
func necklace(beads int) *bead {
	clasp := &bead{}
	clasp.next = clasp
	for range beads - 1 {
		clasp.next = &bead{next: clasp.next}
	}
	return clasp
}

func length(clasp, at *bead) int {
	if at.next == clasp {
		return 1
	}
	return 1 + length(clasp, at.next)
}

func main() {
	heirloom := necklace(2000)
	for range 500 {
		necklace(100)
	}

	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	fmt.Println("over 50 MB of beads were made:", memory.TotalAlloc > 50e6)
	fmt.Println("under 5 MB are left:", memory.HeapAlloc < 5e6)
	fmt.Println("the heirloom, counted by recursion, still has", length(heirloom, heirloom))
}
