package reflect

import (
	"internal/descriptor"
	"unsafe"
)

// A Value holds a Go value of any type, or refers to a variable. The zero Value holds nothing.
// A method that makes no sense for the value's kind panics with a *ValueError.
type Value struct {
	typ *descriptor.Type
	// The variable's address if the Value is addressable. Otherwise an interface word: the value
	// itself if its type is direct, or else the address of memory that never changes.
	word  unsafe.Pointer
	flags flags
}

type flags uint

const (
	addressable     flags = 1 << iota
	hiddenDeeply          // Reached through an unexported field, as is everything inside it.
	hiddenEmbedding       // An unexported embedded field, whose exported fields are open.
	hidden          = hiddenDeeply | hiddenEmbedding
)

// inherited returns the flags that pass to whatever is reached from a value, other than a field.
func (f flags) inherited() flags {
	if f&hidden != 0 {
		return hiddenDeeply
	}
	return 0
}

// A ValueError is the panic of a method that does not apply to a Value of that kind.
type ValueError struct {
	Method string
	Kind   Kind
}

// Error names the method and the kind.
func (e *ValueError) Error() string {
	kind := "zero"
	if e.Kind != Invalid {
		kind = e.Kind.String()
	}
	return "reflect: call of " + e.Method + " on " + kind + " Value"
}

func (v Value) misuse(method string) *ValueError {
	return &ValueError{"reflect.Value." + method, v.Kind()}
}

// need panics unless v is of one of the kinds.
func (v Value) need(kinds kindSet, method string) {
	if v.typ == nil || kinds>>v.typ.Kind&1 == 0 {
		panic(v.misuse(method))
	}
}

// needOpen is need for a value that is about to be passed on or changed.
func (v Value) needOpen(kinds kindSet, method string) {
	if v.flags&hidden != 0 {
		panic("reflect: reflect.Value." + method + " using value obtained using unexported field")
	}
	if v.typ == nil || kinds>>v.typ.Kind&1 == 0 {
		panic(v.misuse(method))
	}
}

// variable returns the address of a settable value of one of the kinds.
func (v Value) variable(kinds kindSet, method string) unsafe.Pointer {
	if v.flags != addressable || kinds>>v.typ.Kind&1 == 0 {
		v.needOpen(anyKind, method)
		if v.flags&addressable == 0 {
			panic("reflect: reflect.Value." + method + " using unaddressable value")
		}
		panic(v.misuse(method))
	}
	return v.word
}

// ValueOf returns the value in i, or the zero Value if i is nil.
func ValueOf(i any) Value {
	t, word := descriptor.Split(i)
	return Value{t, word, 0}
}

// valueAt returns the value at an address, which is a variable or else never changes.
func valueAt(t *descriptor.Type, address unsafe.Pointer, f flags) Value {
	if f&addressable == 0 && t.Flags&descriptor.IsDirect != 0 {
		address = descriptor.Word(t, address)
	}
	return Value{t, address, f}
}

// copyOf returns a copy of the value at an address.
func copyOf(t *descriptor.Type, address unsafe.Pointer, f flags) Value {
	return Value{t, descriptor.Word(t, address), f}
}

// snapshot returns v's interface word, which later assignments to its variable do not affect.
func (v Value) snapshot() unsafe.Pointer {
	if v.flags&addressable != 0 {
		return descriptor.Word(v.typ, v.word)
	}
	return v.word
}

// contents returns an address from which v can be read.
func (v Value) contents() unsafe.Pointer {
	if v.flags&addressable != 0 || v.typ.Flags&descriptor.IsDirect == 0 {
		return v.word
	}
	return unsafe.Pointer(new(v.word))
}

// storeAt copies v to an address.
func (v Value) storeAt(address unsafe.Pointer) {
	if v.flags&addressable != 0 {
		descriptor.Move(address, v.word, v.typ.Size)
	} else {
		descriptor.StoreWord(v.typ, address, v.word)
	}
}

// boxed is Interface without its checks.
func (v Value) boxed() any {
	if v.typ.Kind == descriptor.Interface {
		return *(*any)(v.word)
	}
	return descriptor.Join(v.typ, v.snapshot())
}

// assignedTo returns v as a value of type t, to which it must be assignable.
func (v Value) assignedTo(t *descriptor.Type, context string) Value {
	switch {
	case v.typ == t:
		return v
	case !v.typ.AssignableTo(t):
		panic(context + ": value of type " + v.typ.String + " is not assignable to type " + t.String)
	case t.Kind == descriptor.Interface:
		return Value{t, unsafe.Pointer(new(v.boxed())), v.flags.inherited()}
	}
	return Value{t, v.word, v.flags}
}

// IsValid reports whether v holds anything.
func (v Value) IsValid() bool { return v.typ != nil }

// Kind returns the kind of v's type, or Invalid for the zero Value.
func (v Value) Kind() Kind {
	if v.typ == nil {
		return Invalid
	}
	return Kind(v.typ.Kind)
}

// Type returns v's type.
func (v Value) Type() Type {
	if v.typ == nil {
		panic(v.misuse("Type"))
	}
	return (*rtype)(unsafe.Pointer(v.typ))
}

// CanAddr reports whether v refers to a variable.
func (v Value) CanAddr() bool { return v.flags&addressable != 0 }

// CanSet reports whether v refers to a variable that was not reached through an unexported field.
func (v Value) CanSet() bool { return v.flags == addressable }

// CanInterface reports whether v was not reached through an unexported field.
func (v Value) CanInterface() bool {
	if v.typ == nil {
		panic(v.misuse("CanInterface"))
	}
	return v.flags&hidden == 0
}

const hiddenResult = ": cannot return value obtained from unexported field or method"

// Interface returns v's current value. It needs CanInterface.
func (v Value) Interface() (i any) {
	if v.typ == nil {
		panic(v.misuse("Interface"))
	}
	if v.flags&hidden != 0 {
		panic("reflect.Value.Interface" + hiddenResult)
	}
	return v.boxed()
}

// TypeAssert is v.Interface().(T) with its second result.
func TypeAssert[T any](v Value) (T, bool) {
	if v.typ == nil {
		panic(&ValueError{"reflect.TypeAssert", Invalid})
	}
	if v.flags&hidden != 0 {
		panic("reflect.TypeAssert" + hiddenResult)
	}
	result, ok := v.boxed().(T)
	return result, ok
}

// InterfaceData returns the two words of an interface value, whose meaning is unspecified.
func (v Value) InterfaceData() [2]uintptr {
	v.need(1<<Interface, "InterfaceData")
	return *(*[2]uintptr)(v.word)
}

// Zero returns the zero value of a type, which is not addressable.
func Zero(typ Type) Value {
	if typ == nil {
		panic("reflect: Zero(nil)")
	}
	t := typ.descriptor()
	if t.Flags&descriptor.IsDirect != 0 {
		return Value{typ: t}
	}
	return Value{t, descriptor.New(t), 0}
}

// Set assigns x to v. It needs CanSet, and x must be assignable to v's type.
func (v Value) Set(x Value) {
	address := v.variable(anyKind, "Set")
	x.needOpen(anyKind, "Set")
	x.assignedTo(v.typ, "reflect.Set").storeAt(address)
}

// SetZero assigns the zero value to v. It needs CanSet.
func (v Value) SetZero() { descriptor.Clear(v.variable(anyKind, "SetZero"), v.typ.Size) }
