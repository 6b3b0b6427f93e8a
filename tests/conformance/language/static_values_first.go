// A variable made of constants has its value before any initialiser runs.
package main

import "fmt"

type colour int

func (c colour) String() string { return names[c] + *suffix.text }

var complaint = fmt.Errorf("bad colour %v", colour(1))

var names = []string{"red", "green"}
var suffix = struct{ text *string }{&mark}
var mark = "!"

func main() { fmt.Println(complaint) }
