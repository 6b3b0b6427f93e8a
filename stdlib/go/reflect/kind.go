package reflect

import (
	"internal/descriptor"
	"strconv"
)

// A Kind is a family of types, such as all slices or all types defined as int8.
type Kind uint

// The kinds. Invalid is that of the zero Value.
const (
	Invalid       = Kind(descriptor.Invalid)
	Bool          = Kind(descriptor.Bool)
	Int           = Kind(descriptor.Int)
	Int8          = Kind(descriptor.Int8)
	Int16         = Kind(descriptor.Int16)
	Int32         = Kind(descriptor.Int32)
	Int64         = Kind(descriptor.Int64)
	Uint          = Kind(descriptor.Uint)
	Uint8         = Kind(descriptor.Uint8)
	Uint16        = Kind(descriptor.Uint16)
	Uint32        = Kind(descriptor.Uint32)
	Uint64        = Kind(descriptor.Uint64)
	Uintptr       = Kind(descriptor.Uintptr)
	Float32       = Kind(descriptor.Float32)
	Float64       = Kind(descriptor.Float64)
	Complex64     = Kind(descriptor.Complex64)
	Complex128    = Kind(descriptor.Complex128)
	Array         = Kind(descriptor.Array)
	Chan          = Kind(descriptor.Chan)
	Func          = Kind(descriptor.Func)
	Interface     = Kind(descriptor.Interface)
	Map           = Kind(descriptor.Map)
	Pointer       = Kind(descriptor.Pointer)
	Slice         = Kind(descriptor.Slice)
	String        = Kind(descriptor.String)
	Struct        = Kind(descriptor.Struct)
	UnsafePointer = Kind(descriptor.UnsafePointer)
)

// Ptr is an older name for Pointer.
const Ptr = Pointer

// A kindSet has bit k set if it holds Kind k.
type kindSet uint

const (
	signedKinds   kindSet = 1<<Int | 1<<Int8 | 1<<Int16 | 1<<Int32 | 1<<Int64
	unsignedKinds kindSet = 1<<Uint | 1<<Uint8 | 1<<Uint16 | 1<<Uint32 | 1<<Uint64 | 1<<Uintptr
	floatKinds    kindSet = 1<<Float32 | 1<<Float64
	complexKinds  kindSet = 1<<Complex64 | 1<<Complex128
	addressKinds  kindSet = 1<<Chan | 1<<Func | 1<<Map | 1<<Pointer | 1<<UnsafePointer
	integerKinds          = signedKinds | unsignedKinds
	realKinds             = integerKinds | floatKinds
	anyKind               = ^kindSet(1 << Invalid)
)

func (s kindSet) has(k Kind) bool { return s>>k&1 != 0 }

var kindNames [UnsafePointer + 1]string = [...]string{
	"invalid", "bool", "int", "int8", "int16", "int32", "int64",
	"uint", "uint8", "uint16", "uint32", "uint64", "uintptr",
	"float32", "float64", "complex64", "complex128",
	"array", "chan", "func", "interface", "map", "ptr", "slice", "string", "struct", "unsafe.Pointer",
}

// String returns the kind's name, such as "int8" or "ptr".
func (k Kind) String() string {
	if k > UnsafePointer {
		return "kind" + strconv.Itoa(int(k))
	}
	return kindNames[k]
}

// A ChanDir says which operations a channel type allows.
type ChanDir int

// The directions.
const (
	RecvDir ChanDir = 1
	SendDir ChanDir = 2
	BothDir         = RecvDir | SendDir
)

// String returns "<-chan", "chan<-" or "chan".
func (d ChanDir) String() string {
	switch d {
	case RecvDir:
		return "<-chan"
	case SendDir:
		return "chan<-"
	case BothDir:
		return "chan"
	}
	return "ChanDir" + strconv.Itoa(int(d))
}
