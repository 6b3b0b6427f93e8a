// Every address in a function gives the same *runtime.Func, which test frameworks search stacks for.
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

type suite struct{}

//go:noinline
func caller() *runtime.Func {
	pc, _, _, _ := runtime.Caller(1)
	return runtime.FuncForPC(pc)
}

func (*suite) Test() {
	method := runtime.FuncForPC(reflect.TypeFor[*suite]().Method(0).Func.Pointer())
	first := caller()
	second := caller()
	fmt.Println(first == second, first == method, first.Name())

	pcs := make([]uintptr, 1)
	runtime.Callers(1, pcs)
	frame, _ := runtime.CallersFrames(pcs).Next()
	fmt.Println(frame.Func == method, frame.Entry == method.Entry())
}

func main() {
	reflect.ValueOf(&suite{}).Method(0).Call(nil)
	fmt.Printf("%v %q\n", caller().Name(), runtime.FuncForPC(0).Name())
}
