// A type implements an interface by having its methods.
package main

type shape interface{ Area() int }

type none struct{}
type byPointer struct{}
type wrongType struct{}
type wrongCase struct{}
type field struct{ Area func() int }

func (*byPointer) Area() int    { return 0 }
func (wrongType) Area() float64 { return 0 }
func (wrongCase) area() int     { return 0 }

func main() {
	var s shape
	var a any
	s = none{}
	s = byPointer{}
	s = wrongType{}
	s = wrongCase{}
	s = field{}
	s = &s
	s = a
	s = 1
	var _ int = a
	_ = s.(none)
	_ = s.(byPointer)
	_ = none{}.(shape)
}
