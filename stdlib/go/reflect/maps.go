package reflect

import (
	"internal/descriptor"
	"unsafe"
)

// MakeMap is make for a map type.
func MakeMap(typ Type) Value { return MakeMapWithSize(typ, 0) }

// MakeMapWithSize is make for a map type, with room for about n entries.
func MakeMapWithSize(typ Type, n int) Value {
	if typ.Kind() != Map {
		panic("reflect.MakeMapWithSize of non-map type")
	}
	return Value{typ.descriptor(), descriptor.MakeMap(typ.descriptor(), n), 0}
}

// MapIndex returns a copy of a key's element, or the zero Value if the map lacks the key.
func (v Value) MapIndex(key Value) Value {
	v.need(1<<Map, "MapIndex")
	key = key.assignedTo(v.typ.Key, "reflect.Value.MapIndex")
	element := descriptor.MapFind(v.typ, v.pointer(), key.contents())
	if element == nil {
		return Value{}
	}
	return copyOf(v.typ.Element, element, (v.flags | key.flags).inherited())
}

// SetMapIndex stores elem under key, or deletes the key if elem is the zero Value.
func (v Value) SetMapIndex(key, elem Value) {
	const context = "reflect.Value.SetMapIndex"
	v.needOpen(1<<Map, "SetMapIndex")
	key.needOpen(anyKind, "SetMapIndex")
	address := key.assignedTo(v.typ.Key, context).contents()
	if !elem.IsValid() {
		descriptor.MapDelete(v.typ, v.pointer(), address)
		return
	}
	elem.needOpen(anyKind, "SetMapIndex")
	descriptor.MapStore(v.typ, v.pointer(), address, elem.assignedTo(v.typ.Element, context).contents())
}

// MapKeys returns the keys of a map in no particular order.
func (v Value) MapKeys() []Value {
	v.need(1<<Map, "MapKeys")
	keys := make([]Value, 0, v.Len())
	it := new(descriptor.MapIterator)
	for it.Start(v.pointer()); it.Next(); {
		keys = append(keys, copyOf(v.typ.Key, it.Key, v.flags.inherited()))
	}
	return keys
}

// A MapIter steps through a map as a range statement does.
type MapIter struct {
	m            Value
	position     descriptor.MapIterator
	key, element unsafe.Pointer // Interface words of the current entry, which the map may drop.
	started      bool
}

// MapRange returns an iterator that stands before the first entry of a map.
func (v Value) MapRange() *MapIter {
	v.need(1<<Map, "MapRange")
	return &MapIter{m: v}
}

// Reset puts the iterator before the first entry of the map v, or of none if v is the zero Value.
func (iter *MapIter) Reset(v Value) {
	if v.IsValid() && v.Kind() != Map {
		panic(&ValueError{"unknown method", v.Kind()})
	}
	*iter = MapIter{m: v}
}

// Next moves to the next entry, and reports whether there is one.
func (iter *MapIter) Next() bool {
	switch {
	case iter.m.typ == nil:
		panic("MapIter.Next called on an iterator that does not have an associated map Value")
	case !iter.started:
		iter.started = true
		iter.position.Start(iter.m.pointer())
	case iter.position.Key == nil:
		panic("MapIter.Next called on exhausted iterator")
	}
	if !iter.position.Next() {
		return false
	}
	iter.key = descriptor.Word(iter.m.typ.Key, iter.position.Key)
	iter.element = descriptor.Word(iter.m.typ.Element, iter.position.Element)
	return true
}

func (iter *MapIter) needEntry(caller string) {
	if !iter.started {
		panic(caller + " called before Next")
	}
	if iter.position.Key == nil {
		panic(caller + " called on exhausted iterator")
	}
}

// Key returns the current entry's key.
func (iter *MapIter) Key() Value {
	iter.needEntry("MapIter.Key")
	return Value{iter.m.typ.Key, iter.key, iter.m.flags.inherited()}
}

// Value returns the current entry's element.
func (iter *MapIter) Value() Value {
	iter.needEntry("MapIter.Value")
	return Value{iter.m.typ.Element, iter.element, iter.m.flags.inherited()}
}

// SetIterKey is v.Set(iter.Key()).
func (v Value) SetIterKey(iter *MapIter) {
	iter.needEntry("reflect: Value.SetIterKey")
	v.setFromEntry(iter.Key(), "SetIterKey", "reflect.MapIter.SetKey")
}

// SetIterValue is v.Set(iter.Value()).
func (v Value) SetIterValue(iter *MapIter) {
	iter.needEntry("reflect: Value.SetIterValue")
	v.setFromEntry(iter.Value(), "SetIterValue", "reflect.MapIter.SetValue")
}

func (v Value) setFromEntry(x Value, method, context string) {
	address := v.variable(anyKind, method)
	x.needOpen(anyKind, method)
	x.assignedTo(v.typ, context).storeAt(address)
}
