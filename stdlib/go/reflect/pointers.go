package reflect

import (
	"internal/descriptor"
	"unsafe"
)

// New returns a pointer to a new zero value of a type.
func New(typ Type) Value {
	if typ == nil {
		panic("reflect: New(nil)")
	}
	t := typ.descriptor()
	return Value{descriptor.PointerTo(t), descriptor.New(t), 0}
}

// NewAt returns p as a pointer to a type.
func NewAt(typ Type, p unsafe.Pointer) Value {
	return Value{descriptor.PointerTo(typ.descriptor()), p, 0}
}

// Indirect returns v.Elem() if v is a pointer, and otherwise v.
func Indirect(v Value) Value {
	if v.Kind() == Pointer {
		return v.Elem()
	}
	return v
}

// pointer returns the one word of a channel, function, map or pointer.
func (v Value) pointer() unsafe.Pointer {
	if v.flags&addressable != 0 {
		return *(*unsafe.Pointer)(v.word)
	}
	return v.word
}

// Elem returns what a pointer points to or an interface holds, or the zero Value if it is nil.
func (v Value) Elem() Value {
	v.need(1<<Pointer|1<<Interface, "Elem")
	if v.typ.Kind == descriptor.Pointer {
		if target := v.pointer(); target != nil {
			return Value{v.typ.Element, target, v.flags | addressable}
		}
	} else if t, word := descriptor.Split(*(*any)(v.word)); t != nil {
		return Value{t, word, v.flags.inherited()}
	}
	return Value{}
}

// Addr returns a pointer to v. It needs CanAddr.
func (v Value) Addr() Value {
	if v.flags&addressable == 0 {
		panic("reflect.Value.Addr of unaddressable value")
	}
	return Value{descriptor.PointerTo(v.typ), v.word, v.flags & hidden}
}

// UnsafeAddr returns the address of v. It needs CanAddr.
func (v Value) UnsafeAddr() uintptr {
	v.need(anyKind, "UnsafeAddr")
	if v.flags&addressable == 0 {
		panic("reflect.Value.UnsafeAddr of unaddressable value")
	}
	return uintptr(v.word)
}

// IsNil reports whether a channel, function, interface, map, pointer or slice is nil.
func (v Value) IsNil() bool {
	v.need(addressKinds|1<<Interface|1<<Slice, "IsNil")
	if v.flags&addressable == 0 && v.typ.Flags&descriptor.IsDirect != 0 {
		return v.word == nil
	}
	return *(*unsafe.Pointer)(v.word) == nil
}

// Pointer is UnsafePointer as a number.
func (v Value) Pointer() uintptr { return uintptr(v.target("Pointer")) }

// UnsafePointer returns the address in a channel, map or pointer, that of a function's code, or
// that of the first element of a slice or string.
func (v Value) UnsafePointer() unsafe.Pointer { return v.target("UnsafePointer") }

func (v Value) target(method string) unsafe.Pointer {
	v.need(addressKinds|1<<Slice|1<<String, method)
	switch v.Kind() {
	case Slice, String:
		return *(*unsafe.Pointer)(v.word)
	case Func:
		if !v.IsNil() {
			return wordOf(uint64(funcEntry(v.pointer())))
		}
	}
	return v.pointer()
}

// SetPointer assigns to a variable of type unsafe.Pointer.
func (v Value) SetPointer(x unsafe.Pointer) {
	*(*unsafe.Pointer)(v.variable(1<<UnsafePointer, "SetPointer")) = x
}

// SliceHeader is the layout of a slice. Prefer unsafe.Slice and unsafe.SliceData.
type SliceHeader struct {
	Data uintptr
	Len  int
	Cap  int
}

// StringHeader is the layout of a string. Prefer unsafe.String and unsafe.StringData.
type StringHeader struct {
	Data uintptr
	Len  int
}
