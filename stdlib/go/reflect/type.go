// Package reflect lets a program inspect and change values whose types it learns only as it runs.
// TypeOf and ValueOf are the ways in, and Value.Interface is the way back out.
package reflect

import (
	"internal/descriptor"
	"iter"
	"math"
	"unsafe"
)

// A Type describes a Go type. Two Types are == exactly when the types are identical.
// A method that makes no sense for the type's kind panics.
type Type interface {
	// Kind returns the type's family.
	Kind() Kind
	// Name returns the name of a declared or predeclared type, and otherwise "".
	Name() string
	// PkgPath returns the import path of the package that declares the type, if one does.
	PkgPath() string
	// String spells the type, with packages by their names.
	String() string
	// Size returns how many bytes a value takes.
	Size() uintptr
	// Bits returns the size of a numeric type in bits.
	Bits() int
	// Align returns the alignment of a variable of the type.
	Align() int
	// FieldAlign returns the alignment of a field of the type.
	FieldAlign() int

	// Comparable reports whether == applies to the type.
	Comparable() bool
	// Implements reports whether the type has every method of the interface u.
	Implements(u Type) bool
	// AssignableTo reports whether a value of the type may be assigned to a variable of type u.
	AssignableTo(u Type) bool
	// ConvertibleTo reports whether a value of the type may be converted to u.
	ConvertibleTo(u Type) bool

	// NumMethod counts the exported methods, or all the methods of an interface.
	NumMethod() int
	// Method returns one of those methods, which are in order of name.
	Method(int) Method
	// MethodByName finds one of those methods.
	MethodByName(string) (Method, bool)
	// Methods yields each of those methods.
	Methods() iter.Seq[Method]

	// Elem returns the element type of an array, channel, map, pointer or slice.
	Elem() Type
	// Key returns the key type of a map.
	Key() Type
	// Len returns the length of an array.
	Len() int
	// ChanDir returns the direction of a channel.
	ChanDir() ChanDir

	// NumField counts the fields of a struct.
	NumField() int
	// Field returns one of them.
	Field(i int) StructField
	// Fields yields each of them.
	Fields() iter.Seq[StructField]
	// FieldByIndex follows a path of field numbers through nested structs.
	FieldByIndex(index []int) StructField
	// FieldByName finds the field, perhaps a promoted one, that a selector would.
	FieldByName(name string) (StructField, bool)
	// FieldByNameFunc finds the one shallowest field whose name match accepts.
	FieldByNameFunc(match func(string) bool) (StructField, bool)

	// NumIn counts the parameters of a function.
	NumIn() int
	// In returns the type of one of them.
	In(i int) Type
	// Ins yields the type of each of them.
	Ins() iter.Seq[Type]
	// IsVariadic reports whether the last of them is declared with dots.
	IsVariadic() bool
	// NumOut counts the results of a function.
	NumOut() int
	// Out returns the type of one of them.
	Out(i int) Type
	// Outs yields the type of each of them.
	Outs() iter.Seq[Type]

	// OverflowInt reports whether x is out of the range of a signed integer type.
	OverflowInt(x int64) bool
	// OverflowUint reports whether x is out of the range of an unsigned integer type.
	OverflowUint(x uint64) bool
	// OverflowFloat reports whether x is finite but too large for a floating-point type.
	OverflowFloat(x float64) bool
	// OverflowComplex is OverflowFloat for both parts of a complex type.
	OverflowComplex(x complex128) bool

	// CanSeq reports whether Value.Seq can range over a value of the type.
	CanSeq() bool
	// CanSeq2 reports whether Value.Seq2 can range over a value of the type.
	CanSeq2() bool

	descriptor() *descriptor.Type
}

// An *rtype is a descriptor's own address. The name shows in %T, so it is Go's.
type rtype struct{ d descriptor.Type }

func typeOf(d *descriptor.Type) Type { return (*rtype)(unsafe.Pointer(d)) }

// TypeOf returns the dynamic type of i, or nil if i is nil.
func TypeOf(i any) Type {
	d := descriptor.Of(i)
	if d == nil {
		return nil
	}
	return (*rtype)(unsafe.Pointer(d))
}

// TypeFor returns the type T, which may be an interface.
func TypeFor[T any]() Type { return typeOf(descriptor.For[T]()) }

func (t *rtype) descriptor() *descriptor.Type { return &t.d }

func (t *rtype) Kind() Kind       { return Kind(t.d.Kind) }
func (t *rtype) Name() string     { return t.d.Name }
func (t *rtype) String() string   { return t.d.String }
func (t *rtype) PkgPath() string  { return t.d.PackagePath }
func (t *rtype) Size() uintptr    { return t.d.Size }
func (t *rtype) Align() int       { return int(t.d.Alignment) }
func (t *rtype) FieldAlign() int  { return int(t.d.Alignment) }
func (t *rtype) Comparable() bool { return t.d.Comparable() }

// need panics unless the type is of one of the kinds.
func (t *rtype) need(kinds kindSet, complaint string) *descriptor.Type {
	if kinds>>t.d.Kind&1 == 0 {
		panic("reflect: " + complaint + " type " + t.d.String)
	}
	return &t.d
}

func (t *rtype) Bits() int {
	if !(realKinds | complexKinds).has(t.Kind()) {
		panic("reflect: Bits of non-arithmetic Type " + t.d.String)
	}
	return int(t.d.Size) * 8
}

func (t *rtype) Elem() Type {
	return typeOf(t.need(1<<Array|1<<Chan|1<<Map|1<<Pointer|1<<Slice, "Elem of invalid").Element)
}

func (t *rtype) Key() Type { return typeOf(t.need(1<<Map, "Key of non-map").Key) }
func (t *rtype) Len() int  { return t.need(1<<Array, "Len of non-array").Length }

func (t *rtype) ChanDir() ChanDir {
	return ChanDir(t.need(1<<Chan, "ChanDir of non-chan").Direction)
}

func (t *rtype) NumIn() int     { return len(t.need(1<<Func, "NumIn of non-func").Parameters) }
func (t *rtype) NumOut() int    { return len(t.need(1<<Func, "NumOut of non-func").Results) }
func (t *rtype) In(i int) Type  { return typeOf(t.need(1<<Func, "In of non-func").Parameters[i]) }
func (t *rtype) Out(i int) Type { return typeOf(t.need(1<<Func, "Out of non-func").Results[i]) }

func (t *rtype) Ins() iter.Seq[Type] {
	return each(len(t.need(1<<Func, "Ins of non-func").Parameters), t.In)
}

func (t *rtype) Outs() iter.Seq[Type] {
	return each(len(t.need(1<<Func, "Outs of non-func").Results), t.Out)
}

func (t *rtype) IsVariadic() bool {
	return t.need(1<<Func, "IsVariadic of non-func").Flags&descriptor.IsVariadic != 0
}

func (t *rtype) OverflowInt(x int64) bool {
	top := x >> (8*t.need(signedKinds, "OverflowInt of non-int").Size - 1)
	return top != 0 && top != -1
}

func (t *rtype) OverflowUint(x uint64) bool {
	return x>>(8*t.need(unsignedKinds, "OverflowUint of non-uint").Size) != 0
}

func (t *rtype) OverflowFloat(x float64) bool {
	return t.need(floatKinds, "OverflowFloat of non-float").Size == 4 && exceedsFloat32(x)
}

func (t *rtype) OverflowComplex(x complex128) bool {
	return t.need(complexKinds, "OverflowComplex of non-complex").Size == 8 &&
		(exceedsFloat32(real(x)) || exceedsFloat32(imag(x)))
}

func exceedsFloat32(x float64) bool { return math.Abs(x) > math.MaxFloat32 && !math.IsInf(x, 0) }

func otherType(u Type, method string) *descriptor.Type {
	if u == nil {
		panic("reflect: nil type passed to Type." + method)
	}
	return u.descriptor()
}

func (t *rtype) Implements(u Type) bool {
	iface := otherType(u, "Implements")
	if iface.Kind != descriptor.Interface {
		panic("reflect: non-interface type passed to Type.Implements")
	}
	return t.d.Implements(iface)
}

func (t *rtype) AssignableTo(u Type) bool { return t.d.AssignableTo(otherType(u, "AssignableTo")) }

func (t *rtype) ConvertibleTo(u Type) bool {
	return conversionOf(&t.d, otherType(u, "ConvertibleTo")) != impossible
}
