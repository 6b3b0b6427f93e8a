// A variable made of constants has its value before any initialiser runs.
package main

import "fmt"

type colour int

func (c colour) String() string { return names[c] + *suffix.text }

var complaint = fmt.Errorf("bad colour %v", colour(1))

var names = []string{"red", "green"}
var suffix = struct{ text *string }{&mark}
var mark = "!"

type witness struct{}

func (witness) String() string { return fmt.Sprint(boxed, raw, *second, table == nil, computed) }

var seen = fmt.Sprint(witness{})

var (
	boxed    = any(7)
	raw      = ([]byte("abc"))
	pair     = [2]int{1, 2}
	second   = &pair[1]
	table    = map[string]int{"a": 1}
	computed = len(fmt.Sprint(pair))
)

func main() { fmt.Println(complaint, seen) }
