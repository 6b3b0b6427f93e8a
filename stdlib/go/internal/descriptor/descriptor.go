// Package descriptor shows the runtime's type descriptors to Go code, and handles values whose
// type is known only by its descriptor. Package reflect is its safe face.
package descriptor

import "unsafe"

// A Kind is a family of types, numbered as reflect.Kind.
type Kind uint8

// The kinds.
const (
	Invalid Kind = iota
	Bool
	Int
	Int8
	Int16
	Int32
	Int64
	Uint
	Uint8
	Uint16
	Uint32
	Uint64
	Uintptr
	Float32
	Float64
	Complex64
	Complex128
	Array
	Chan
	Func
	Interface
	Map
	Pointer
	Slice
	String
	Struct
	UnsafePointer
)

// The bits of Type.Flags.
const (
	IsComparable = 1 << iota
	IsPlainMemory
	IsDirect
	HasPointers
	IsNamed
	IsVariadic
)

// The bits of Type.Direction.
const (
	Receive = 1 << iota
	Send
)

// Type mirrors Type in runtime/memory/type.h. Identical types have the same address.
type Type struct {
	Size        uintptr
	pointerMask uint64
	hash        uint32
	ID          uint32
	Kind        Kind
	Alignment   uint8
	Flags       uint8
	Direction   uint8
	keyClass    uint8
	shape       uint16

	String, Name, PackagePath string

	Underlying, Element, Key, slot *Type
	Length                         int
	Fields                         []Field
	Parameters, Results            []*Type
	InterfaceMethods               []Method
}

// Field mirrors Field in runtime/memory/type.h.
type Field struct {
	Name, PackagePath, Tag string
	Type                   *Type
	Offset                 uintptr
	Embedded               bool
}

// Method mirrors Method in runtime/memory/type.h.
type Method struct {
	Name, PackagePath string
	Signature         *Type
	Code              unsafe.Pointer
	Selector          uint32
}

// For returns the descriptor of T, which may be an interface.
func For[T any]() *Type { return Of((*T)(nil)).Element }

// Comparable reports whether == applies to values of the type.
func (t *Type) Comparable() bool { return t.Flags&IsComparable != 0 }

// Methods returns the type's method set, exported names first and each group sorted.
func (t *Type) Methods() []Method

// Implements reports whether the type has every method of an interface.
func (t *Type) Implements(iface *Type) bool

// AssignableTo reports whether a value of the type may be assigned to a variable of another.
func (t *Type) AssignableTo(to *Type) bool {
	switch {
	case t == to:
		return true
	case to.Kind == Interface:
		return t.Implements(to)
	case t.Flags&to.Flags&IsNamed != 0:
		return false
	case t.Kind == Chan && to.Kind == Chan && t.Direction == Receive|Send:
		return t.Element == to.Element
	}
	return t.Underlying == to.Underlying
}

// PointerTo returns the type *element.
func PointerTo(element *Type) *Type

// SliceOf returns the type []element.
func SliceOf(element *Type) *Type

// ArrayOf returns the type [length]element.
func ArrayOf(length int, element *Type) *Type

// MapOf returns the type map[key]element.
func MapOf(key, element *Type) *Type

// ChanOf returns a channel type.
func ChanOf(direction uint8, element *Type) *Type

// FuncOf returns a function type.
func FuncOf(parameters, results []*Type, variadic bool) *Type

// StructOf returns a struct type. It works out the offsets itself.
func StructOf(fields []Field) *Type
