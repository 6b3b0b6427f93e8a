// A type parameter's method takes its operand as it is, as an interface's does. A pointer in the
// operand is followed only when the call is made.
package main

import "fmt"

type getter interface{ get(extra int) int }

type value struct{ n int }

func (v value) get(extra int) int { return v.n + extra }

type pointer struct{ n int }

func (p *pointer) get(int) int { return -1 }

type embedsPointer struct{ *value }
type embedsInterface struct{ getter }
type embedsAtOffset struct {
	before int
	pointer
}

func attempt(name string, steps func(stage *string)) {
	stage := "early"
	defer func() { fmt.Println(name, stage, recover()) }()
	steps(&stage)
}

func stages[T getter](name string, x T) {
	attempt(name+" value", func(stage *string) {
		f := x.get
		*stage = "late"
		f(0)
	})
	attempt(name+" call", func(stage *string) {
		x.get(func() int { *stage = "late"; return 0 }())
	})
	attempt(name+" defer", func(stage *string) {
		defer x.get(0)
		*stage = "late"
	})
}

func changed[T getter](x T, change func() int) {
	f := x.get
	fmt.Println(x.get(change()), f(0))
}

func main() {
	stages("nil *value", (*value)(nil))
	stages("nil *pointer", (*pointer)(nil))
	stages("nil field", embedsPointer{})
	stages("nil interface field", embedsInterface{})
	stages("nil outer", (*embedsAtOffset)(nil))
	stages[getter]("nil interface", nil)

	v := &value{1}
	changed(v, func() int { v.n++; return 0 })
	changed(*v, func() int { v.n++; return 0 })
	outer := &embedsPointer{v}
	changed(outer, func() int { outer.value = &value{50}; return 0 })

	// With a type that is spelt out, the receiver is copied at once.
	f := v.get
	v.n++
	fmt.Println(f(0))
}
