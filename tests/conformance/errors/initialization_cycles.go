// The value of a variable or a constant cannot depend on itself.
package main

const itself = itself + 1

var first = second
var second = first
var table = map[string]func(){"a": lookup}
var bound = counter.count

type counter int

func lookup()          { _ = table }
func (counter) count() { _ = bound }

func main() {}
