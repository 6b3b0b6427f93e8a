package reflect

import (
	"internal/descriptor"
	"unsafe"
)

type sliceHeader = descriptor.SliceHeader

func sliceValue(t *descriptor.Type, header sliceHeader, f flags) Value {
	return Value{t, unsafe.Pointer(&header), f}
}

// MakeSlice is make for a slice type.
func MakeSlice(typ Type, len, cap int) Value {
	switch {
	case typ.Kind() != Slice:
		panic("reflect.MakeSlice of non-slice type")
	case len < 0:
		panic("reflect.MakeSlice: negative len")
	case cap < 0:
		panic("reflect.MakeSlice: negative cap")
	case len > cap:
		panic("reflect.MakeSlice: len > cap")
	}
	t := typ.descriptor()
	return sliceValue(t, sliceHeader{Data: descriptor.NewArray(t.Element, cap), Length: len, Capacity: cap}, 0)
}

// SliceAt is unsafe.Slice for elements of a type.
func SliceAt(typ Type, p unsafe.Pointer, n int) Value {
	_ = unsafe.Slice((*byte)(p), n) // For its panics.
	return sliceValue(descriptor.SliceOf(typ.descriptor()), sliceHeader{Data: p, Length: n, Capacity: n}, 0)
}

// Len is len for an array, a pointer to one, a channel, a map, a slice or a string.
func (v Value) Len() int {
	switch v.Kind() {
	case Slice:
		return (*sliceHeader)(v.word).Length
	case String:
		return len(*(*string)(v.word))
	case Map:
		return descriptor.MapLength(v.pointer())
	case Chan:
		return len(v.anyChannel())
	}
	return v.arrayLength("Len")
}

// Cap is cap for an array, a pointer to one, a channel or a slice.
func (v Value) Cap() int {
	switch v.Kind() {
	case Slice:
		return (*sliceHeader)(v.word).Capacity
	case Chan:
		return cap(v.anyChannel())
	}
	return v.arrayLength("Cap")
}

func (v Value) arrayLength(method string) int {
	v.need(1<<Array|1<<Pointer, method)
	if v.Kind() == Array {
		return v.typ.Length
	}
	if v.typ.Element.Kind != descriptor.Array {
		panic("reflect: call of reflect.Value." + method + " on ptr to non-array Value")
	}
	return v.typ.Element.Length
}

// Index returns element i of an array, slice or string.
func (v Value) Index(i int) Value {
	switch v.Kind() {
	case Slice:
		header, element := (*sliceHeader)(v.word), v.typ.Element
		if uint(i) >= uint(header.Length) {
			panic("reflect: slice index out of range")
		}
		return Value{element, unsafe.Add(header.Data, uintptr(i)*element.Size), v.flags.inherited() | addressable}
	case Array:
		if uint(i) >= uint(v.typ.Length) {
			panic("reflect: array index out of range")
		}
		address := unsafe.Add(v.contents(), uintptr(i)*v.typ.Element.Size)
		return valueAt(v.typ.Element, address, v.flags.inherited()|v.flags&addressable)
	case String:
		s := *(*string)(v.word)
		if uint(i) >= uint(len(s)) {
			panic("reflect: string index out of range")
		}
		t, word := descriptor.Split(s[i])
		return Value{t, word, v.flags.inherited()}
	}
	panic(v.misuse("Index"))
}

// elements views an array, slice or string as a slice.
func (v Value) elements() sliceHeader {
	switch v.Kind() {
	case Slice:
		return *(*sliceHeader)(v.word)
	case String:
		s := *(*string)(v.word)
		return sliceHeader{Data: unsafe.Pointer(unsafe.StringData(s)), Length: len(s), Capacity: len(s)}
	}
	return sliceHeader{Data: v.contents(), Length: v.typ.Length, Capacity: v.typ.Length}
}

// Slice is v[i:j] for an addressable array, a slice or a string.
func (v Value) Slice(i, j int) Value {
	if v.Kind() != String {
		v.need(1<<Array|1<<Slice, "Slice")
		return v.reslice(i, j, v.Cap(), "Slice")
	}
	s := *(*string)(v.word)
	if i < 0 || j < i || j > len(s) {
		panic("reflect.Value.Slice: string slice index out of bounds")
	}
	return Value{v.typ, unsafe.Pointer(new(s[i:j])), v.flags &^ addressable}
}

// Slice3 is v[i:j:k] for an addressable array or a slice.
func (v Value) Slice3(i, j, k int) Value {
	v.need(1<<Array|1<<Slice, "Slice3")
	return v.reslice(i, j, k, "Slice3")
}

func (v Value) reslice(low, high, limit int, method string) Value {
	t := v.typ
	if v.Kind() == Array {
		if !v.CanAddr() {
			panic("reflect.Value." + method + ": slice of unaddressable array")
		}
		t = descriptor.SliceOf(t.Element)
	}
	whole := v.elements()
	if low < 0 || high < low || limit < high || limit > whole.Capacity {
		panic("reflect.Value." + method + ": slice index out of bounds")
	}
	// A pointer past the end would keep a neighbouring object alive.
	if low < limit {
		whole.Data = unsafe.Add(whole.Data, uintptr(low)*t.Element.Size)
	}
	return sliceValue(t, sliceHeader{Data: whole.Data, Length: high - low, Capacity: limit - low}, v.flags.inherited())
}

// Bytes returns a slice of bytes, or a slice over an addressable array of them.
func (v Value) Bytes() []byte {
	v.need(1<<Array|1<<Slice, "Bytes")
	if v.typ.Element.Kind != descriptor.Uint8 {
		panic("reflect.Value.Bytes of non-byte " + v.Kind().String())
	}
	if v.Kind() == Slice {
		return *(*[]byte)(v.word)
	}
	if !v.CanAddr() {
		panic("reflect.Value.Bytes of unaddressable byte array")
	}
	return unsafe.Slice((*byte)(v.word), v.typ.Length)
}

// SetBytes assigns to a variable that is a slice of bytes.
func (v Value) SetBytes(x []byte) {
	address := v.variable(1<<Slice, "SetBytes")
	if v.typ.Element.Kind != descriptor.Uint8 {
		panic("reflect.Value.SetBytes of non-byte slice")
	}
	*(*[]byte)(address) = x
}

// SetLen changes the length of a slice variable, within its capacity.
func (v Value) SetLen(n int) {
	header := (*sliceHeader)(v.variable(1<<Slice, "SetLen"))
	if n < 0 || n > header.Capacity {
		panic("reflect: slice length out of range in SetLen")
	}
	header.Length = n
}

// SetCap lowers the capacity of a slice variable, but not below its length.
func (v Value) SetCap(n int) {
	header := (*sliceHeader)(v.variable(1<<Slice, "SetCap"))
	if n < header.Length || n > header.Capacity {
		panic("reflect: slice capacity out of range in SetCap")
	}
	header.Capacity = n
}

// Grow makes room in a slice variable for n more elements.
func (v Value) Grow(n int) {
	header := (*sliceHeader)(v.variable(1<<Slice, "Grow"))
	if n < 0 {
		panic("reflect.Value.Grow: negative len")
	}
	if header.Length+n < 0 {
		panic("reflect.Value.Grow: slice overflow")
	}
	descriptor.Grow(v.typ.Element, header, header.Length+n)
}

// Clear is clear for a map or a slice.
func (v Value) Clear() {
	v.need(1<<Map|1<<Slice, "Clear")
	if v.Kind() == Map {
		descriptor.MapClear(v.pointer())
		return
	}
	header := (*sliceHeader)(v.word)
	descriptor.Clear(header.Data, uintptr(header.Length)*v.typ.Element.Size)
}

// needSlice is need for a function of the package, which a ValueError cannot name.
func (v Value) needSlice() {
	if v.Kind() != Slice {
		panic(&ValueError{"unknown method", v.Kind()})
	}
}

// longer returns the slice v with n more elements.
func (v Value) longer(n int) Value {
	v.needOpen(1<<Slice, "Append")
	header := *(*sliceHeader)(v.word)
	descriptor.Grow(v.typ.Element, &header, header.Length+n)
	header.Length += n
	return Value{v.typ, unsafe.Pointer(&header), 0}
}

// Append is append for a slice and values assignable to its elements.
func Append(s Value, x ...Value) Value {
	s.needSlice()
	result, start := s.longer(len(x)), s.Len()
	for i, element := range x {
		result.Index(start + i).Set(element)
	}
	return result
}

// AppendSlice is append(s, t...) for slices with the same element type.
func AppendSlice(s, t Value) Value {
	s.needSlice()
	t.needSlice()
	needSameType("reflect.AppendSlice", s.typ.Element, t.typ.Element)
	result := s.longer(t.Len())
	Copy(result.Slice(s.Len(), result.Len()), t)
	return result
}

func needSameType(context string, a, b *descriptor.Type) {
	if a != b {
		panic(context + ": " + a.String + " != " + b.String)
	}
}

// Copy is copy for slices and arrays with the same element type, or from a string to bytes.
func Copy(dst, src Value) int {
	const sequenceKinds kindSet = 1<<Array | 1<<Slice
	if !sequenceKinds.has(dst.Kind()) {
		panic(&ValueError{"reflect.Copy", dst.Kind()})
	}
	if dst.Kind() == Array && !dst.CanAddr() {
		panic("reflect: unknown method using unaddressable value")
	}
	dst.needOpen(sequenceKinds, "Copy")
	element := dst.typ.Element
	if sequenceKinds.has(src.Kind()) {
		needSameType("reflect.Copy", element, src.typ.Element)
	} else if src.Kind() != String || element.Kind != descriptor.Uint8 {
		panic(&ValueError{"reflect.Copy", src.Kind()})
	}
	src.needOpen(anyKind, "Copy")
	to, from := dst.elements(), src.elements()
	count := min(to.Length, from.Length)
	descriptor.Move(to.Data, from.Data, uintptr(count)*element.Size)
	return count
}

// Swapper returns a function that swaps two elements of a slice.
func Swapper(slice any) func(i, j int) {
	v := ValueOf(slice)
	if v.Kind() != Slice {
		panic(&ValueError{"Swapper", v.Kind()})
	}
	header, size, spare := v.elements(), v.typ.Element.Size, descriptor.New(v.typ.Element)
	return func(i, j int) {
		if uint(i) >= uint(header.Length) || uint(j) >= uint(header.Length) {
			panic("reflect: slice index out of range")
		}
		a, b := unsafe.Add(header.Data, uintptr(i)*size), unsafe.Add(header.Data, uintptr(j)*size)
		descriptor.Move(spare, a, size)
		descriptor.Move(a, b, size)
		descriptor.Move(b, spare, size)
	}
}
