// A type that is too large is reported at the declaration that needs it, if any code does.
package main

type table struct {
	rows *[1 << 50]int
}

var pipe chan [1 << 16]byte

func take(n int,
	p *[1 << 51]table) {
}

const length = len([1 << 52]int{})

func _() { _ = new([1 << 53]int) }

func main() {
	var local *[1 << 54]int
	short := new(
		[1 << 55]int)
	_, _ = local, short
}
