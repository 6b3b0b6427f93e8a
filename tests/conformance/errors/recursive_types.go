// A type cannot contain itself, or need itself to be declared.
package main

import "unsafe"

type self self
type array [2]array
type outer struct{ inner }
type inner struct{ outer }
type embeds interface{ embeds }
type alias = []alias
type sized [len(sized{})]int
type measured [unsafe.Sizeof(value)]int

var value measured

type sound struct {
	next     *sound
	children []sound
	byName   map[string]sound
}

func main() {
	type local struct{ local }
}
