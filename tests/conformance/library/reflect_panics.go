// Each misuse of reflection panics in Go's words.
package main

import (
	"fmt"
	"reflect"
)

type box struct {
	*Lid
	hidden []int
}

type Lid struct{ Size int }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	of := reflect.ValueOf
	var none reflect.Value
	one, text, list, table := of(1), of("s"), of([]int{1}), of(map[any]int{1: 1})
	variable, secret, integer := of(new(int)).Elem(), of(&box{}).Elem().Field(1), one.Type()
	double := of(func(n int) int { return 2 * n })
	returning := func(out ...reflect.Value) func() {
		return func() {
			reflect.MakeFunc(double.Type(), func([]reflect.Value) []reflect.Value { return out }).Call([]reflect.Value{one})
		}
	}
	for _, f := range []func(){
		func() { none.Type() }, func() { none.Interface() }, func() { none.IsZero() }, func() { none.SetInt(1) },
		func() { none.Method(0) }, func() { text.Int() }, func() { one.Len() }, func() { of(new(int)).Len() },
		func() { one.Elem() }, func() { one.IsNil() }, func() { one.Field(0) }, func() { one.Addr() },
		func() { one.SetInt(2) }, func() { variable.SetString("") }, func() { variable.Set(text) },
		func() { variable.Set(none) }, func() { secret.Interface() }, func() { secret.SetLen(0) },
		func() { variable.Set(secret) }, func() { of(box{}).Field(2) }, func() { of(box{}).FieldByName("Size") },
		func() { _, err := of(box{}).FieldByIndexErr([]int{0, 0}); panic(err) },
		func() { list.Index(1) }, func() { text.Index(1) }, func() { list.Slice(0, 2) }, func() { of([1]int{}).Slice(0, 1) },
		func() { list.Bytes() }, func() { reflect.Append(list, text) }, func() { reflect.Append(one) },
		func() { reflect.AppendSlice(list, of([]bool{})) }, func() { reflect.Copy(list, text) },
		func() { reflect.Copy(of([1]int{}), list) }, func() { reflect.MakeSlice(list.Type(), 2, 1) },
		func() { reflect.MakeSlice(list.Type(), 0, 1<<60) }, func() { reflect.MakeChan(reflect.TypeFor[chan int](), 1<<60) },
		func() { table.MapIndex(list) }, func() { table.SetMapIndex(one, text) }, func() { table.MapRange().Key() },
		func() { reflect.Zero(table.Type()).SetMapIndex(one, one) }, func() { list.Equal(list) },
		func() { text.Convert(integer) }, func() { list.Convert(reflect.TypeFor[[2]int]()) },
		func() { one.Call(nil) }, func() { double.Call(nil) }, func() { double.Call([]reflect.Value{text}) },
		func() { double.Call([]reflect.Value{none}) }, func() { double.CallSlice(nil) },
		func() { reflect.Zero(double.Type()).Call(nil) }, returning(), returning(text), returning(none),
		func() { one.Method(0) }, func() { of(new(error)).Elem().Method(0) }, func() { of(true).Seq() },
		func() { of(make(<-chan int)).Send(one) }, func() { of(make(chan<- int)).Recv() }, func() { of((chan int)(nil)).Close() },
		func() { reflect.Select([]reflect.SelectCase{{}}) }, func() { reflect.Swapper(1) },
		func() { integer.Elem() }, func() { integer.NumField() }, func() { integer.In(0) }, func() { text.Type().Bits() },
		func() { integer.Implements(integer) }, func() { reflect.MapOf(list.Type(), integer) },
		func() { reflect.StructOf([]reflect.StructField{{Name: "a", Type: integer}}) },
		func() {
			reflect.StructOf([]reflect.StructField{{Name: "A", Type: integer}, {Name: "A", Type: integer}})
		},
	} {
		try(f)
	}
}
