package reflect

import (
	"internal/descriptor"
	"math"
	"unsafe"
)

// bits returns the interface word of a boolean or number of one of the kinds.
func (v Value) bits(kinds kindSet, method string) uint64 {
	if v.typ == nil || kinds>>v.typ.Kind&1 == 0 {
		panic(v.misuse(method))
	}
	if v.flags&addressable != 0 {
		return uint64(uintptr(descriptor.Word(v.typ, v.word)))
	}
	return uint64(uintptr(v.word))
}

// CanInt reports whether v is a signed integer.
func (v Value) CanInt() bool { return v.typ != nil && signedKinds>>v.typ.Kind&1 != 0 }

// CanUint reports whether v is an unsigned integer.
func (v Value) CanUint() bool { return v.typ != nil && unsignedKinds>>v.typ.Kind&1 != 0 }

// CanFloat reports whether v is a floating-point number.
func (v Value) CanFloat() bool { return v.typ != nil && floatKinds>>v.typ.Kind&1 != 0 }

// CanComplex reports whether v is a complex number.
func (v Value) CanComplex() bool { return v.typ != nil && complexKinds>>v.typ.Kind&1 != 0 }

// Bool returns the value of a boolean.
func (v Value) Bool() bool { return v.bits(1<<Bool, "Bool") != 0 }

// Int returns the value of a signed integer.
func (v Value) Int() int64 { return int64(v.bits(signedKinds, "Int")) }

// Uint returns the value of an unsigned integer.
func (v Value) Uint() uint64 { return v.bits(unsignedKinds, "Uint") }

// Float returns the value of a floating-point number.
func (v Value) Float() float64 {
	bits := v.bits(floatKinds, "Float")
	if v.typ.Size == 4 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Complex returns the value of a complex number.
func (v Value) Complex() complex128 {
	v.need(complexKinds, "Complex")
	if v.typ.Size == 8 {
		return complex128(*(*complex64)(v.contents()))
	}
	return *(*complex128)(v.word)
}

// String returns the value of a string. For any other kind it returns "<T Value>".
func (v Value) String() string {
	switch {
	case v.typ == nil:
		return "<invalid Value>"
	case v.typ.Kind == descriptor.String:
		return *(*string)(v.word)
	}
	return "<" + v.typ.String + " Value>"
}

// SetBool assigns to a boolean variable.
func (v Value) SetBool(x bool) { *(*bool)(v.variable(1<<Bool, "SetBool")) = x }

// SetInt assigns to a signed integer variable, dropping the bits that do not fit.
func (v Value) SetInt(x int64) {
	descriptor.StoreWord(v.typ, v.variable(signedKinds, "SetInt"), wordOf(uint64(x)))
}

// SetUint assigns to an unsigned integer variable, dropping the bits that do not fit.
func (v Value) SetUint(x uint64) {
	descriptor.StoreWord(v.typ, v.variable(unsignedKinds, "SetUint"), wordOf(x))
}

// wordOf passes a number as an interface word, which the collector does not trust to be a pointer.
func wordOf(bits uint64) unsafe.Pointer { return unsafe.Add(nil, bits) }

// SetFloat assigns to a floating-point variable.
func (v Value) SetFloat(x float64) {
	if address := v.variable(floatKinds, "SetFloat"); v.typ.Size == 4 {
		*(*float32)(address) = float32(x)
	} else {
		*(*float64)(address) = x
	}
}

// SetComplex assigns to a complex variable.
func (v Value) SetComplex(x complex128) {
	if address := v.variable(complexKinds, "SetComplex"); v.typ.Size == 8 {
		*(*complex64)(address) = complex64(x)
	} else {
		*(*complex128)(address) = x
	}
}

// SetString assigns to a string variable.
func (v Value) SetString(x string) { *(*string)(v.variable(1<<String, "SetString")) = x }

// OverflowInt reports whether x is out of the range of v's signed integer type.
func (v Value) OverflowInt(x int64) bool {
	v.need(signedKinds, "OverflowInt")
	return v.Type().OverflowInt(x)
}

// OverflowUint reports whether x is out of the range of v's unsigned integer type.
func (v Value) OverflowUint(x uint64) bool {
	v.need(unsignedKinds, "OverflowUint")
	return v.Type().OverflowUint(x)
}

// OverflowFloat reports whether x is finite but too large for v's floating-point type.
func (v Value) OverflowFloat(x float64) bool {
	v.need(floatKinds, "OverflowFloat")
	return v.Type().OverflowFloat(x)
}

// OverflowComplex is OverflowFloat for both parts of a complex number.
func (v Value) OverflowComplex(x complex128) bool {
	v.need(complexKinds, "OverflowComplex")
	return v.Type().OverflowComplex(x)
}
