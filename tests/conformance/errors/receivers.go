// Methods belong to a type that this package defines.
package main

import "strings"

type pointer *int
type doer interface{}
type list[T any] []T
type plain int
type instance = list[int]
type generic[T any] = list[T]

func (int) a()             {}
func (strings.Builder) b() {}
func ([]int) c()           {}
func (pointer) d()         {}
func (doer) e()            {}
func (**plain) f()         {}
func (list) g()            {}
func (list[A, B]) h()      {}
func (plain[T]) i()        {}
func (instance) j()        {}
func (generic[T]) k()      {}
func (list[[]T]) l()       {}
func (missing) m()         {}

func main() {}
