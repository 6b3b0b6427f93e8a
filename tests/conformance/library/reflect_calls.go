// Reflection calls functions and methods, and makes functions that ordinary code can call.
package main

import (
	"fmt"
	"reflect"
	"strings"
)

type (
	tiny    int8
	counter struct {
		name  string
		count int
	}
	wrapper struct{ *counter }
)

type Promoted struct{ A, B int }

func (p Promoted) String() string { return fmt.Sprint("promoted ", p.B) }

func (t tiny) Double() tiny                   { return 2 * t }
func (c counter) Label(prefix string) string  { c.count++; return fmt.Sprint(prefix, c.name, c.count) }
func (c *counter) Add(steps ...int) (sum int) { c.count += len(steps); return c.count }
func (c counter) Rescue()                     { fmt.Println("rescued:", recover()) }

func call(f reflect.Value, arguments ...any) {
	var in []reflect.Value
	for _, a := range arguments {
		in = append(in, reflect.ValueOf(a))
	}
	fmt.Print(f.Type(), ":")
	for _, result := range f.Call(in) {
		fmt.Printf(" %#v", result)
	}
	fmt.Println()
}

func panicUnder(deferred func()) {
	defer deferred()
	panic("trouble")
}

func main() {
	call(reflect.ValueOf(strings.Cut), "a=b", "=")
	call(reflect.ValueOf(fmt.Sprint), 1, 2.5, tiny(-3))
	call(reflect.ValueOf(func(a int8, f float32, s struct{}, c [3]int16) (int8, float32, [3]int16, error) { return -a, f, c, nil }),
		int8(5), float32(1.5), struct{}{}, [3]int16{1, 2, 3})
	fmt.Println(reflect.ValueOf(fmt.Sprint).CallSlice([]reflect.Value{reflect.ValueOf([]any{1, 2})})[0])

	c := &counter{name: "c"}
	label := reflect.ValueOf(c).Elem().Method(0)
	call(reflect.ValueOf(tiny(-4)).Method(0))
	call(reflect.ValueOf(wrapper{c}).MethodByName("Add"), 1, 1)
	call(label, "#")
	fmt.Println(reflect.ValueOf(c).MethodByName("Add").Interface().(func(...int) int)(1), reflect.ValueOf(*c).MethodByName("Add").IsValid())
	call(reflect.TypeOf(tiny(0)).Method(0).Func, tiny(-8))
	call(reflect.TypeOf(*c).Method(0).Func, *c, "$")
	call(reflect.TypeOf(c).Method(0).Func, c)
	var labelled interface{ Label(string) string } = c
	call(reflect.ValueOf(&labelled).Elem().Method(0), "i")

	made := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Promoted", Type: reflect.TypeFor[Promoted](), Anonymous: true}})).Elem()
	made.Field(0).Field(1).SetInt(6)
	fmt.Println(made.NumMethod(), made.Interface())

	var swap func(string, [2]int8) ([2]int8, any)
	reflect.ValueOf(&swap).Elem().Set(reflect.MakeFunc(reflect.TypeOf(swap), func(in []reflect.Value) []reflect.Value {
		return []reflect.Value{in[1], in[0]}
	}))
	fmt.Println(swap("s", [2]int8{-1, 1}))
	call(reflect.ValueOf(swap), "t", [2]int8{})

	panicUnder(reflect.ValueOf(*c).MethodByName("Rescue").Interface().(func()))
	panicUnder(reflect.MakeFunc(reflect.TypeFor[func()](), func([]reflect.Value) []reflect.Value {
		fmt.Println("made:", recover())
		return nil
	}).Interface().(func()))
}
