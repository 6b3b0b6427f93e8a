// Large map elements, converted strings and zeroing loops give the same results without copies.
package main

import "fmt"

type record struct {
	name  string
	cells [8]int
}

func (r record) sum() (total int) {
	for _, cell := range r.cells {
		total += cell
	}
	return total
}

type holder struct{ record }

func main() {
	m := map[int]holder{0: {record{"zero", [8]int{1, 2, 3}}}}
	for i := 1; i < 200; i++ {
		m[i] = m[i-1]
		delete(m, i-2)
	}
	m[1], m[199] = m[199], m[1]
	var none map[int]holder
	fmt.Println(m[1].name, m[1].cells[2], m[1].sum(), m[199].cells[1], none[3].sum(), len(m))

	rows := map[int][8]int{}
	for i := range 100 {
		rows[i] = m[1].cells
		rows[i+1000] = rows[i]
	}
	fmt.Println(rows[1099])

	text := "héé"
	for i, c := range []byte(text) {
		text = "changed"
		fmt.Print(i, ":", c, " ")
	}
	b := []byte("one")
	switch string(b) {
	case "one":
		b[0] = 'x'
		fallthrough
	case "two":
		fmt.Println(string(b))
	}
	switch string(b) {
	case func() string { b[0] = 'o'; return "one" }():
		fmt.Println("saw the change")
	case "xne":
		fmt.Println("kept its copy")
	}

	flags, boxes, reals := []bool{true, true, true}, []any{1, 2}, []float64{1, 2}
	front := flags[:2]
	for i := range front {
		front[i] = false
	}
	for i := range boxes {
		boxes[i] = 0
	}
	for i := range reals {
		reals[i] = 0
	}
	fmt.Println(flags, boxes, reals)
	for i := range front {
		flags[i] = true
	}
	fmt.Println(flags)
}
