// A range over an array leaves it unevaluated, unless there are two variables or it has a call.
package main

import "fmt"

func attempt(name string, loop func()) {
	defer func() { fmt.Println(name, recover()) }()
	loop()
}

func none() *[2]int { return nil }

func main() {
	var p *[2]int
	var rows [][2]int
	attempt("index", func() {
		for i := range *p {
			fmt.Print(i, " ")
		}
	})
	attempt("blank value", func() {
		for i, _ := range *p {
			fmt.Print(i, " ")
		}
	})
	attempt("blank value, pointer", func() {
		for i, _ := range p {
			fmt.Print(i, " ")
		}
	})
	attempt("blank value, row", func() {
		for i, _ := range rows[1] {
			fmt.Print(i, " ")
		}
	})
	attempt("call", func() {
		for range *none() {
		}
	})
}
