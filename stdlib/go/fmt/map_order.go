package fmt

import (
	"cmp"
	"reflect"
	"slices"
)

type entry struct{ key, value reflect.Value }

// sortedEntries orders a map by key, so that it always prints alike.
func sortedEntries(m reflect.Value) []*entry {
	entries := make([]*entry, 0, m.Len())
	for it := m.MapRange(); it.Next(); {
		entries = append(entries, &entry{it.Key(), it.Value()})
	}
	if len(entries) > 1 {
		slices.SortFunc(entries, func(a, b *entry) int { return compareKeys(a.key, b.key) })
	}
	return entries
}

// compareKeys orders two values of one comparable type.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	}
	return compareRareKeys(a, b)
}

func compareRareKeys(a, b reflect.Value) (order int) {
	switch a.Kind() {
	case reflect.Bool:
		return compareBools(a.Bool(), b.Bool())
	case reflect.Float32, reflect.Float64:
		return cmp.Compare(a.Float(), b.Float())
	case reflect.Complex64, reflect.Complex128:
		x, y := a.Complex(), b.Complex()
		return cmp.Or(cmp.Compare(real(x), real(y)), cmp.Compare(imag(x), imag(y)))
	case reflect.Pointer, reflect.UnsafePointer, reflect.Chan:
		return cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Struct:
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
		return order
	case reflect.Array:
		for i := 0; order == 0 && i < a.Len(); i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
		return order
	case reflect.Interface:
		return compareDynamicKeys(a.Elem(), b.Elem())
	}
	return cmp.Compare(a.Uint(), b.Uint())
}

// compareDynamicKeys puts nil first and groups the rest by type. Go leaves the order of the
// types to the linker; here it is by name, and by address among namesakes.
func compareDynamicKeys(a, b reflect.Value) int {
	if !a.IsValid() || !b.IsValid() {
		return compareBools(a.IsValid(), b.IsValid())
	}
	if a.Type() == b.Type() {
		return compareKeys(a, b)
	}
	return cmp.Or(cmp.Compare(a.Type().String(), b.Type().String()),
		compareKeys(reflect.ValueOf(a.Type()), reflect.ValueOf(b.Type())))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
