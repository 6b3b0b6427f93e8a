package reflect

import (
	"internal/descriptor"
	"strconv"
	"unsafe"
)

// A conversion is one of the ways in which the language turns a value of one type into another.
type conversion int

const (
	impossible conversion = iota
	relabel
	intoInterface
	betweenNumbers
	runeToString
	stringToSlice
	sliceToString
	sliceToArray
	sliceToArrayPointer
)

func conversionOf(from, to *descriptor.Type) conversion {
	source, target := Kind(from.Kind), Kind(to.Kind)
	switch {
	case target == Interface && from.Implements(to):
		return intoInterface
	case from.AssignableTo(to) || sameButForTags(from.Underlying, to.Underlying):
		return relabel
	case source == Pointer && target == Pointer && (from.Flags|to.Flags)&descriptor.IsNamed == 0 &&
		sameButForTags(from.Element.Underlying, to.Element.Underlying):
		return relabel
	case realKinds.has(source) && realKinds.has(target), complexKinds.has(source) && complexKinds.has(target):
		return betweenNumbers
	case integerKinds.has(source) && target == String:
		return runeToString
	case source == String && holdsText(to):
		return stringToSlice
	case target == String && holdsText(from):
		return sliceToString
	case source == Slice && target == Array && from.Element == to.Element:
		return sliceToArray
	case source == Slice && target == Pointer && to.Element.Kind == descriptor.Array && from.Element == to.Element.Element:
		return sliceToArrayPointer
	}
	return impossible
}

func holdsText(t *descriptor.Type) bool {
	return t.Kind == descriptor.Slice && t.Element.PackagePath == "" &&
		(t.Element.Kind == descriptor.Uint8 || t.Element.Kind == descriptor.Int32)
}

// sameButForTags reports whether two types would be identical without their struct tags.
func sameButForTags(a, b *descriptor.Type) bool {
	if a == b {
		return true
	}
	if a.Kind != b.Kind || (a.Flags|b.Flags)&descriptor.IsNamed != 0 {
		return false
	}
	switch Kind(a.Kind) {
	case Array, Chan, Pointer, Slice:
		return a.Length == b.Length && a.Direction == b.Direction && sameButForTags(a.Element, b.Element)
	case Map:
		return sameButForTags(a.Key, b.Key) && sameButForTags(a.Element, b.Element)
	case Func:
		return (a.Flags^b.Flags)&descriptor.IsVariadic == 0 &&
			pairwise(a.Parameters, b.Parameters, sameButForTags) && pairwise(a.Results, b.Results, sameButForTags)
	case Struct:
		return pairwise(a.Fields, b.Fields, func(x, y descriptor.Field) bool {
			return x.Name == y.Name && x.PackagePath == y.PackagePath && x.Embedded == y.Embedded &&
				sameButForTags(x.Type, y.Type)
		})
	}
	return false
}

func pairwise[T any](a, b []T, same func(x, y T) bool) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !same(a[i], b[i]) {
			return false
		}
	}
	return true
}

// CanConvert reports whether Convert would succeed.
func (v Value) CanConvert(t Type) bool {
	to := t.descriptor()
	switch conversionOf(v.Type().descriptor(), to) {
	case impossible:
		return false
	case sliceToArray:
		return v.Len() >= to.Length
	case sliceToArrayPointer:
		return v.Len() >= to.Element.Length
	}
	return true
}

// Convert returns v converted to the type t, by the rules of the language.
func (v Value) Convert(t Type) Value {
	to, f := t.descriptor(), v.flags.inherited()
	switch conversionOf(v.typ, to) {
	case relabel:
		return Value{to, v.snapshot(), f}
	case intoInterface:
		return Value{to, unsafe.Pointer(new(v.boxed())), f}
	case betweenNumbers:
		result := Value{to, descriptor.New(to), addressable}
		result.setNumber(v)
		return valueAt(to, result.word, f)
	case runeToString:
		code := min(v.bits(integerKinds, "Convert"), 1<<31-1)
		return Value{to, unsafe.Pointer(new(string(rune(code)))), f}
	case stringToSlice:
		if to.Element.Size == 1 {
			return Value{to, unsafe.Pointer(new([]byte(v.String()))), f}
		}
		return Value{to, unsafe.Pointer(new([]rune(v.String()))), f}
	case sliceToString:
		if v.typ.Element.Size == 1 {
			return Value{to, unsafe.Pointer(new(string(v.Bytes()))), f}
		}
		return Value{to, unsafe.Pointer(new(string(*(*[]rune)(v.word)))), f}
	case sliceToArray:
		return copyOf(to, v.leadingElements(to.Length, "array"), f)
	case sliceToArrayPointer:
		return Value{to, v.leadingElements(to.Element.Length, "pointer to array"), f}
	}
	panic("reflect.Value.Convert: value of type " + v.typ.String + " cannot be converted to type " + to.String)
}

func (v Value) leadingElements(count int, target string) unsafe.Pointer {
	if v.Len() < count {
		panic("reflect: cannot convert slice with length " + strconv.Itoa(v.Len()) + " to " + target +
			" with length " + strconv.Itoa(count))
	}
	return v.elements().Data
}

func (v Value) setNumber(x Value) {
	switch {
	case x.CanInt():
		setReal(v, x.Int())
	case x.CanUint():
		setReal(v, x.Uint())
	case x.CanFloat():
		setReal(v, x.Float())
	default:
		v.SetComplex(x.Complex())
	}
}

func setReal[T int64 | uint64 | float64](v Value, x T) {
	switch {
	case v.CanInt():
		v.SetInt(int64(x))
	case v.CanUint():
		v.SetUint(uint64(x))
	default:
		v.SetFloat(float64(x))
	}
}
