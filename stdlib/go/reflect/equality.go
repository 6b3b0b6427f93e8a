package reflect

import (
	"internal/descriptor"
	"unsafe"
)

// IsZero reports whether v is the zero value of its type.
func (v Value) IsZero() bool {
	v.need(anyKind, "IsZero")
	if v.typ.Flags&descriptor.IsPlainMemory != 0 {
		if v.typ.Flags&descriptor.IsDirect != 0 {
			return v.snapshot() == nil
		}
		return descriptor.IsClear(v.word, v.typ.Size)
	}
	switch v.Kind() {
	case String:
		return v.String() == ""
	case Float32, Float64:
		return v.Float() == 0
	case Complex64, Complex128:
		return v.Complex() == 0
	case Array:
		return allOf(v.Len(), func(i int) bool { return v.Index(i).IsZero() })
	case Struct:
		return allOf(v.NumField(), func(i int) bool { return v.typ.Fields[i].Name == "_" || v.Field(i).IsZero() })
	}
	return v.IsNil()
}

func allOf(count int, holds func(i int) bool) bool {
	for i := range count {
		if !holds(i) {
			return false
		}
	}
	return true
}

// Comparable reports whether comparing v with == is sure not to panic.
func (v Value) Comparable() bool {
	switch v.Kind() {
	case Invalid:
		return false
	case Interface:
		return v.IsNil() || v.Elem().Comparable()
	case Array:
		return v.typ.Comparable() && allOf(v.Len(), func(i int) bool { return v.Index(i).Comparable() })
	case Struct:
		return allOf(v.NumField(), func(i int) bool { return v.Field(i).Comparable() })
	}
	return v.typ.Comparable()
}

// Equal is == for two values, looking inside interfaces. Values of different types are unequal.
func (v Value) Equal(u Value) bool {
	if v.Kind() == Interface {
		v = v.Elem()
	}
	if u.Kind() == Interface {
		u = u.Elem()
	}
	switch {
	case v.typ != u.typ || v.typ == nil:
		return v.typ == u.typ
	case v.Kind() == Struct:
		return allOf(v.NumField(), func(i int) bool { return v.Field(i).Equal(u.Field(i)) })
	case v.Kind() == Array && v.Len() > 0:
		return allOf(v.Len(), func(i int) bool { return v.Index(i).Equal(u.Index(i)) })
	case !v.typ.Comparable():
		panic("reflect.Value.Equal: values of type " + v.typ.String + " are not comparable")
	}
	return v.boxed() == u.boxed()
}

// DeepEqual reports whether x and y have the same type and the same contents, following
// pointers, interfaces, slices and maps. Nil differs from empty, and functions are equal only
// when both are nil. Cycles are safe.
func DeepEqual(x, y any) bool { return new(comparison).dynamic(x, y) }

// A comparison walks two values of one type side by side, by their addresses.
type comparison struct {
	references int                 // How many have been followed.
	assumed    map[assumption]bool // Pairs already met, which need no second look.
}

type assumption struct {
	a, b   unsafe.Pointer
	t      *descriptor.Type
	length int
}

// Most values are small and have no cycles, so the first references are not recorded.
const unrecordedReferences = 64

// settled reports whether two references need not be followed.
func (c *comparison) settled(t *descriptor.Type, a, b unsafe.Pointer, length int) bool {
	if a == b {
		return true
	}
	if c.references++; c.references <= unrecordedReferences {
		return false
	}
	if c.assumed == nil {
		c.assumed = map[assumption]bool{}
	}
	pair := assumption{a, b, t, length}
	met := c.assumed[pair]
	c.assumed[pair] = true
	return met
}

func (c *comparison) dynamic(x, y any) bool {
	a, b := ValueOf(x), ValueOf(y)
	if a.typ != b.typ || a.typ == nil {
		return a.typ == b.typ
	}
	return c.equal(a.typ, a.contents(), b.contents())
}

func isFlat(t *descriptor.Type) bool {
	return t.Flags&(descriptor.IsPlainMemory|descriptor.HasPointers) == descriptor.IsPlainMemory
}

func (c *comparison) equal(t *descriptor.Type, a, b unsafe.Pointer) bool {
	if isFlat(t) {
		return descriptor.SameBytes(a, b, t.Size)
	}
	switch Kind(t.Kind) {
	case String:
		return *(*string)(a) == *(*string)(b)
	case Struct:
		for i := range t.Fields {
			field := &t.Fields[i]
			if !c.equal(field.Type, unsafe.Add(a, field.Offset), unsafe.Add(b, field.Offset)) {
				return false
			}
		}
		return true
	case Array:
		return c.elements(t.Element, a, b, t.Length)
	case Slice:
		x, y := (*sliceHeader)(a), (*sliceHeader)(b)
		return x.Length == y.Length && (x.Data == nil) == (y.Data == nil) &&
			(c.settled(t, x.Data, y.Data, x.Length) || c.elements(t.Element, x.Data, y.Data, x.Length))
	case Interface:
		return c.dynamic(*(*any)(a), *(*any)(b))
	case Pointer, Map, Func:
		return c.targets(t, *(*unsafe.Pointer)(a), *(*unsafe.Pointer)(b))
	}
	return valueAt(t, a, 0).boxed() == valueAt(t, b, 0).boxed()
}

func (c *comparison) elements(t *descriptor.Type, a, b unsafe.Pointer, count int) bool {
	if isFlat(t) {
		return descriptor.SameBytes(a, b, uintptr(count)*t.Size)
	}
	for i := range uintptr(count) {
		if !c.equal(t, unsafe.Add(a, i*t.Size), unsafe.Add(b, i*t.Size)) {
			return false
		}
	}
	return true
}

func (c *comparison) targets(t *descriptor.Type, a, b unsafe.Pointer) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case t.Kind == descriptor.Func:
		return false
	case c.settled(t, a, b, 0):
		return true
	case t.Kind == descriptor.Pointer:
		return c.equal(t.Element, a, b)
	case descriptor.MapLength(a) != descriptor.MapLength(b):
		return false
	}
	it := new(descriptor.MapIterator)
	for it.Start(a); it.Next(); {
		if other := descriptor.MapFind(t, b, it.Key); other == nil || !c.equal(t.Element, it.Element, other) {
			return false
		}
	}
	return true
}
