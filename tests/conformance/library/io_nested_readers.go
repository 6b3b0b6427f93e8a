// Putting a byte back in front of a reader, over and over, does not deepen the calls that read it.
package main

import (
	"fmt"
	"io"
	"runtime"
	"strings"
)

type probe struct{ depth int }

func (p *probe) Read([]byte) (int, error) {
	p.depth = runtime.Callers(0, make([]uintptr, 1000))
	return 0, io.EOF
}

func main() {
	end := &probe{}
	first := io.MultiReader(strings.NewReader("abc"), end)
	reader := first
	for range 500 {
		var one [1]byte
		reader.Read(one[:])
		reader = io.MultiReader(strings.NewReader(string(one[:])), reader)
	}
	all, err := io.ReadAll(reader)
	fmt.Println(string(all), err, end.depth < 20)
	fmt.Println(first.Read(make([]byte, 1)))
}
