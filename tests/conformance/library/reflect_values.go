// A Value reads, changes, converts and compares what it holds, with Go's rules for copying.
package main

import (
	"fmt"
	"math"
	"reflect"
	"sort"
)

type (
	small struct {
		A int8
		B uint16
		C float32
	}
	inner struct{ Open, closed int }
	outer struct {
		inner
		Name  string
		Any   any
		Small small
		List  []small
		Table map[string][3]int
	}
	node struct{ next *node }
)

func ring(length int) *node {
	nodes := make([]node, length)
	for i := range nodes {
		nodes[i].next = &nodes[(i+1)%length]
	}
	return &nodes[0]
}

func main() {
	for field, value := range reflect.ValueOf(small{-1, 2, 0.5}).Fields() {
		fmt.Println(field.Name, value, value.Interface(), value.CanInt(), value.CanSet(), value.IsZero())
	}

	var o outer
	v := reflect.ValueOf(&o).Elem()
	before := v.Interface()
	v.FieldByName("Open").SetInt(7)
	v.FieldByName("Name").SetString("named")
	v.FieldByName("Any").Set(reflect.ValueOf(int8(-3)))
	v.FieldByIndex([]int{3, 0}).SetInt(0x1ff)
	v.FieldByIndex([]int{3, 2}).SetFloat(0.1)
	list := v.FieldByName("List")
	list.Set(reflect.Append(list, v.Field(3), reflect.Zero(list.Type().Elem())))
	list.Set(reflect.AppendSlice(list, list.Slice(0, 1)))
	list.Index(1).Field(1).SetUint(9)
	reflect.Swapper(o.List)(0, 1)
	table := v.FieldByName("Table")
	table.Set(reflect.MakeMap(table.Type()))
	for i, key := range []string{"a", "b", "c"} {
		table.SetMapIndex(reflect.ValueOf(key), reflect.ValueOf([3]int{i}))
	}
	kept := table.MapIndex(reflect.ValueOf("b"))
	table.SetMapIndex(reflect.ValueOf("b"), reflect.Value{})
	fmt.Printf("%+v\n%+v\n%v %v\n", before, o, kept, table.MapIndex(reflect.ValueOf("b")).IsValid())
	fmt.Println(v.Field(0).CanSet(), v.Field(0).Field(0).CanSet(), v.Field(0).Field(1).CanInterface(), v.Field(2).Elem().CanAddr())

	var entries []string
	for key, element := range table.Seq2() {
		entries = append(entries, fmt.Sprint(key, element))
	}
	sort.Strings(entries)
	fmt.Println(entries, len(table.MapKeys()))
	list.Grow(10)
	list.SetLen(1)
	list.SetCap(5)
	list.Clear()
	table.Clear()
	fmt.Println(o.List, cap(o.List), o.Table, list.Slice3(1, 2, 3).Cap())

	var array [4]byte
	fmt.Println(reflect.Copy(reflect.ValueOf(&array).Elem(), reflect.ValueOf("hello")), array, reflect.ValueOf("hello").Slice(1, 3))
	for _, c := range [][2]any{{-1, uint8(0)}, {2.9, 0}, {uint64(math.MaxUint64), float32(0)}, {65, ""}, {-1, ""}, {"é", []byte{}},
		{"é", []rune{}}, {[]rune{233}, ""}, {[]int{1, 2, 3}, [2]int{}}, {[]int{1}, &[1]int{}}, {complex64(1i), 0i}} {
		fmt.Printf("%#v ", reflect.ValueOf(c[0]).Convert(reflect.TypeOf(c[1])))
	}
	fmt.Println(reflect.ValueOf([]int{1}).CanConvert(reflect.TypeFor[[2]int]()))
	for _, over := range []any{int8(2), "aé!", [2]bool{}, func(yield func(string) bool) { _ = yield("x") && yield("y") }} {
		for x := range reflect.ValueOf(over).Seq() {
			fmt.Printf("%T:%[1]v ", x.Interface())
		}
	}
	fmt.Println(reflect.TypeAssert[int8](v.Field(2)))

	nan, f := []float64{math.NaN()}, func() {}
	for _, c := range [][2]any{{nil, nil}, {1, int8(1)}, {o, o}, {o, before}, {[]int{}, []int(nil)}, {nan, nan}, {nan, []float64{math.NaN()}},
		{f, f}, {0.0, math.Copysign(0, -1)}, {map[int]any{1: []int{2}}, map[int]any{1: []int{2}}}, {map[int]int{1: 0}, map[int]int{2: 0}},
		{ring(3), ring(200)}, {&small{A: 1}, &small{A: 1}}} {
		a, b := reflect.ValueOf(c[0]), reflect.ValueOf(c[1])
		fmt.Println(reflect.DeepEqual(c[0], c[1]), a.Comparable() && a.Equal(b), a.IsValid() && b.IsZero())
	}
}
