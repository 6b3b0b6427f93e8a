// Values too large for a register or a frame are copied as small ones are.
package main

import (
	"fmt"
	"unsafe"
)

type block struct {
	tag   byte
	cells [20000]int
}

var kept block
var nothing, nought [0]int

func changed(b block) block { b.cells[1]++; return b }

func main() {
	a := block{tag: 1, cells: [20000]int{1: 5, 19999: 6}}
	b := a
	b.cells[1] = 7
	kept = changed(b)
	a, b = b, a
	blocks := []block{a, kept}
	blocks[0] = block{}
	m := map[string]block{"a": a}
	var boxed any = b
	fmt.Println(a.cells[1], b.cells[1], blocks[1].cells[1], blocks[0].tag, m["a"].cells[19999])
	fmt.Println(boxed == b, boxed.(block).cells[1], unsafe.Sizeof(a))
	fmt.Println(len(map[*[0]int]bool{&nothing: true, &nought: true}))
}
