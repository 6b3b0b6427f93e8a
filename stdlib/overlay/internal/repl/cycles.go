package repl

import "reflect"

// A container is the identity of a map or a slice.
type container struct {
	address uintptr
	length  int
}

// holdsItself reports whether package fmt would print v for ever. Like fmt, it follows no pointer.
// The containers around v are in enclosing.
func holdsItself(v reflect.Value, enclosing map[container]bool) bool {
	switch v.Kind() {
	case reflect.Map, reflect.Slice:
		self := container{v.Pointer(), v.Len()}
		if enclosing[self] {
			return true
		}
		enclosing[self] = true
		defer delete(enclosing, self)
	}
	for part := range parts(v) {
		if holdsItself(part, enclosing) {
			return true
		}
	}
	return false
}

// parts yields the values directly inside v, unless they are elements with nothing inside them.
func parts(v reflect.Value) func(yield func(reflect.Value) bool) {
	return func(yield func(reflect.Value) bool) {
		switch v.Kind() {
		case reflect.Interface:
			yield(v.Elem())
		case reflect.Struct:
			for i := 0; i < v.NumField() && yield(v.Field(i)); i++ {
			}
		case reflect.Array, reflect.Slice:
			for i := 0; hasParts(v.Type().Elem()) && i < v.Len() && yield(v.Index(i)); i++ {
			}
		case reflect.Map:
			for each := v.MapRange(); hasParts(v.Type().Elem()) && each.Next() && yield(each.Value()); {
			}
		}
	}
}

func hasParts(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface, reflect.Struct, reflect.Array, reflect.Slice, reflect.Map:
		return true
	}
	return false
}
