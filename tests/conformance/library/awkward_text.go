// A tag is quoted in its type's name, and a nil receiver is not padded.
package main

import "fmt"

type broken struct{ name string }

func (b *broken) String() string { return b.name }

func main() {
	fmt.Printf("%T\n", struct {
		A int "a\u00a0\xffb é"
	}{})
	var none *broken
	fmt.Printf("[%8v] [%-8s] [%.2s]\n", none, none, none)
}
