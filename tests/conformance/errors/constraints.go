// A union's terms are distinct types, and not interfaces with methods.
package main

type number int

type (
	_ interface{ int | int }
	_ interface{ ~int | number }
	_ interface{ ~number }
	_ interface{ ~error }
	_ interface{ int | error }
	_ interface{ int | comparable }
	_ interface {
		int | interface{ comparable }
	}
)

func _[T any, U T]()              {}
func _[T any, U int | T]()        {}
func _[T any, U ~T]()             {}
func _[T any, U interface{ T }]() {}

func main() {}
