package reflect

import (
	"internal/abi"
	"unsafe"
)

// Go lays out a frame by the rules of its machine code. Here the compiler makes an adapter for each
// signature, which takes `values`: an array of pointers, first to each argument and then to room
// for each result.

//minigo:omit callReflect callMethod makeFuncStub call typedmemclrpartial

// Only cgo makes the pointers that this is asked about.
func verifyNotInHeapPtr(uintptr) bool { return true }

func (v Value) call(op string, in []Value) []Value {
	if v.flag&flagMethod != 0 {
		receiverType, signature, code := methodReceiver(op, v, int(v.flag)>>flagMethodShift)
		word := receiverWord(v, receiverType)
		values := append(make([]unsafe.Pointer, 0, 8), unsafe.Pointer(&word))
		return invoke(methodAdapter(signature), code, signature, values, arguments(op, signature, in))
	}
	function, signature := v.pointer(), (*funcType)(unsafe.Pointer(v.typ()))
	if function == nil {
		panic("reflect.Value.Call: call of nil function")
	}
	return invoke(callAdapter(signature), function, signature, nil, arguments(op, signature, in))
}

// The result fn is a func value whose first parameter is the word of an interface.
func methodReceiver(op string, v Value, index int) (receiver *abi.Type, t *funcType, fn unsafe.Pointer) {
	receiver = v.typ()
	if receiver.Kind() != abi.Interface {
		method := receiver.ExportedMethods()[index]
		signature := typeOffFor(receiver, method.Mtyp)
		return receiver, (*funcType)(unsafe.Pointer(signature)), textOffFor(receiver, method.Ifn)
	}
	method := receiver.InterfaceType().Methods[index]
	if !nameOffFor(receiver, method.Name).IsExported() {
		panic("reflect: " + op + " of unexported method")
	}
	table := (*nonEmptyInterface)(v.ptr).itab
	if table == nil {
		panic("reflect: " + op + " of method on nil interface value")
	}
	signature := typeOffFor(receiver, method.Typ)
	return table.Type, (*funcType)(unsafe.Pointer(signature)), implementation(table.Type, receiver, index)
}

// MakeFunc returns a function of type typ that hands its arguments to fn and returns fn's results.
// The extra arguments of a variadic function arrive as one slice.
func MakeFunc(typ Type, fn func(args []Value) (results []Value)) Value {
	if typ.Kind() != Func {
		panic("reflect: call of MakeFunc with non-Func type")
	}
	signature := typ.common().FuncType()
	return Value{typ.common(), makeFunc(signature, func(first *unsafe.Pointer) {
		values := unsafe.Slice(first, signature.NumIn()+signature.NumOut())
		out := fn(valuesAt(signature.InSlice(), values))
		storeResults(out, signature.OutSlice(), values[signature.NumIn():])
	}), flag(Func)}
}

func makeMethodValue(op string, v Value) Value {
	_, signature, _ := methodReceiver(op, v, int(v.flag)>>flagMethodShift)
	how := "Call"
	if signature.IsVariadic() {
		how = "CallSlice"
	}
	bound := MakeFunc(toRType(&signature.Type), func(in []Value) []Value { return v.call(how, in) })
	bound.flag |= v.flag & flagRO
	return bound
}

// Its address is the Pointer of every method value.
func methodValueCall() {}

//minigo:rename Value.Pointer rawPointer
//minigo:rename Value.UnsafePointer rawUnsafePointer
//minigo:additions

// Pointer returns the address in v, which must be a channel, function, map, pointer, slice or
// string. A function's is that of its code.
func (v Value) Pointer() uintptr {
	if v.isPlainFunction() {
		return uintptr(entryOf(v.pointer()))
	}
	return v.rawPointer()
}

// UnsafePointer is like Pointer, but its result keeps what it points to alive.
func (v Value) UnsafePointer() unsafe.Pointer {
	if v.isPlainFunction() {
		return entryOf(v.pointer())
	}
	return v.rawUnsafePointer()
}

func (v Value) isPlainFunction() bool {
	return v.kind() == Func && v.flag&flagMethod == 0 && v.pointer() != nil
}

type adapter func(function unsafe.Pointer, values *unsafe.Pointer)

func callAdapter(signature *funcType) adapter

// methodAdapter is for a function that takes the word of an interface before these parameters.
func methodAdapter(signature *funcType) adapter

// makeFunc returns a func value that calls body.
func makeFunc(signature *funcType, body func(values *unsafe.Pointer)) unsafe.Pointer

// implementation returns what t has for the method at index in iface.
func implementation(t, iface *abi.Type, index int) unsafe.Pointer

// entryOf returns the address at which a func value's code begins.
func entryOf(function unsafe.Pointer) unsafe.Pointer

func receiverWord(v Value, dynamic *abi.Type) unsafe.Pointer {
	if v.typ() != dynamic {
		return (*nonEmptyInterface)(v.ptr).word
	}
	if dynamic.IsDirectIface() && v.flag&flagIndir != 0 {
		return *(*unsafe.Pointer)(v.ptr)
	}
	return v.ptr
}

// arguments returns one value for each parameter, or panics if they do not suit.
func arguments(op string, signature *funcType, in []Value) []Value {
	parameters := signature.InSlice()
	if op == "CallSlice" && !signature.IsVariadic() {
		panic("reflect: CallSlice of non-variadic function")
	}
	gathers := signature.IsVariadic() && op != "CallSlice"
	fixed := len(parameters)
	if gathers {
		fixed--
	}
	if len(in) < fixed {
		panic("reflect: " + op + " with too few input arguments")
	}
	if len(in) > fixed && !gathers {
		panic("reflect: " + op + " with too many input arguments")
	}
	for i, x := range in {
		if !x.IsValid() {
			panic("reflect: " + op + " using zero Value argument")
		}
		if i < fixed && !x.Type().AssignableTo(toRType(parameters[i])) {
			panic("reflect: " + op + " using " + x.Type().String() + " as type " + stringFor(parameters[i]))
		}
	}
	if !gathers {
		return in
	}
	return append(in[:fixed:fixed], gather(toRType(parameters[fixed]), in[fixed:]))
}

func gather(slice Type, extra []Value) Value {
	gathered := MakeSlice(slice, len(extra), len(extra))
	for i, x := range extra {
		if !x.Type().AssignableTo(slice.Elem()) {
			panic("reflect: cannot use " + x.Type().String() + " as type " + slice.Elem().String() + " in Call")
		}
		gathered.Index(i).Set(x)
	}
	return gathered
}

func invoke(call adapter, function unsafe.Pointer, signature *funcType, values []unsafe.Pointer, in []Value) []Value {
	for i, x := range in {
		x.mustBeExported()
		values = append(values, addressOf(x.assignTo("reflect.Value.Call", signature.In(i), nil)))
	}
	firstResult := len(values)
	for _, result := range signature.OutSlice() {
		values = append(values, unsafe_New(result))
	}
	call(function, unsafe.SliceData(values))
	return valuesAt(signature.OutSlice(), values[firstResult:])
}

// addressOf returns where x's contents are, or a copy of them. A nil interface may have no memory.
func addressOf(x Value) unsafe.Pointer {
	if x.flag&flagIndir != 0 {
		return x.ptr
	}
	return unsafe.Pointer(&[2]unsafe.Pointer{x.ptr})
}

// valuesAt makes Values of memory that nothing else will use.
func valuesAt(types []*abi.Type, addresses []unsafe.Pointer) []Value {
	if len(types) == 0 {
		return nil
	}
	values := make([]Value, len(types))
	for i, t := range types {
		if t.IsDirectIface() {
			values[i] = Value{t, *(*unsafe.Pointer)(addresses[i]), flag(t.Kind())}
		} else {
			values[i] = Value{t, addresses[i], flag(t.Kind()) | flagIndir}
		}
	}
	return values
}

func storeResults(out []Value, types []*abi.Type, room []unsafe.Pointer) {
	if len(out) != len(types) {
		panic("reflect: wrong return count from function created by MakeFunc")
	}
	const culprit = "reflect: function created by MakeFunc using closure returned "
	for i, x := range out {
		if !x.IsValid() {
			panic(culprit + "zero Value")
		}
		if x.flag&flagRO != 0 {
			panic(culprit + "value obtained from unexported field")
		}
		typedmemmove(types[i], room[i], addressOf(x.assignTo("reflect.MakeFunc", types[i], nil)))
	}
}
