package reflect

import (
	"internal/descriptor"
	"unsafe"
)

// A call whose type is known only at run time passes `values`: an array of pointers, first to
// each argument and then to room for each result.

// callAdapter returns a function that calls fn, a func value of type t.
func callAdapter(t unsafe.Pointer) func(fn unsafe.Pointer, values *unsafe.Pointer)

// makeFunc returns a func value of type t that calls body.
func makeFunc(t unsafe.Pointer, body func(values *unsafe.Pointer)) unsafe.Pointer

// methodFunc returns a method's code as a func value whose first parameter is an interface word.
func methodFunc(code unsafe.Pointer) unsafe.Pointer

// funcEntry returns the address at which a func value's code begins.
func funcEntry(fn unsafe.Pointer) uintptr

// Call calls a function and returns its results. It gathers the extra arguments of a variadic one.
func (v Value) Call(in []Value) []Value {
	v.needCallable("Call")
	fixed := len(v.typ.Parameters)
	variadic := v.typ.Flags&descriptor.IsVariadic != 0
	if variadic {
		fixed--
	}
	if len(in) < fixed {
		panic("reflect: Call with too few input arguments")
	}
	if len(in) > fixed && !variadic {
		panic("reflect: Call with too many input arguments")
	}
	checkArguments(in, v.typ.Parameters[:fixed], "Call")
	if variadic {
		in = append(in[:fixed:fixed], gather(v.typ.Parameters[fixed], in[fixed:]))
	}
	return v.invoke(in)
}

// CallSlice calls a variadic function, whose extra arguments come as one slice.
func (v Value) CallSlice(in []Value) []Value {
	v.needCallable("CallSlice")
	switch {
	case v.typ.Flags&descriptor.IsVariadic == 0:
		panic("reflect: CallSlice of non-variadic function")
	case len(in) < len(v.typ.Parameters):
		panic("reflect: CallSlice with too few input arguments")
	case len(in) > len(v.typ.Parameters):
		panic("reflect: CallSlice with too many input arguments")
	}
	checkArguments(in, v.typ.Parameters, "CallSlice")
	return v.invoke(in)
}

func (v Value) needCallable(method string) {
	v.needOpen(1<<Func, method)
	if v.pointer() == nil {
		panic("reflect.Value.Call: call of nil function")
	}
}

func checkArguments(in []Value, parameters []*descriptor.Type, method string) {
	for i, x := range in {
		if x.typ == nil {
			panic("reflect: " + method + " using zero Value argument")
		}
		if i < len(parameters) && !x.typ.AssignableTo(parameters[i]) {
			panic("reflect: " + method + " using " + x.typ.String + " as type " + parameters[i].String)
		}
		x.needOpen(anyKind, method)
	}
}

func gather(slice *descriptor.Type, extra []Value) Value {
	gathered := MakeSlice(typeOf(slice), len(extra), len(extra))
	for i, x := range extra {
		if !x.typ.AssignableTo(slice.Element) {
			panic("reflect: cannot use " + x.typ.String + " as type " + slice.Element.String + " in Call")
		}
		gathered.Index(i).Set(x)
	}
	return gathered
}

func (v Value) invoke(in []Value) []Value {
	t := v.typ
	values := make([]unsafe.Pointer, len(in)+len(t.Results))
	for i, x := range in {
		values[i] = x.assignedTo(t.Parameters[i], "reflect.Value.Call").contents()
	}
	results := values[len(in):]
	for i, result := range t.Results {
		results[i] = descriptor.New(result)
	}
	callAdapter(unsafe.Pointer(t))(v.pointer(), unsafe.SliceData(values))
	if len(results) == 0 {
		return nil
	}
	out := make([]Value, len(results))
	for i, result := range t.Results {
		out[i] = valueAt(result, results[i], 0)
	}
	return out
}

// MakeFunc returns a function of type typ that hands its arguments to fn and returns fn's
// results. The extra arguments of a variadic function arrive as one slice.
func MakeFunc(typ Type, fn func(args []Value) (results []Value)) Value {
	if typ.Kind() != Func {
		panic("reflect: call of MakeFunc with non-Func type")
	}
	t := typ.descriptor()
	return Value{t, makeFunc(unsafe.Pointer(t), func(first *unsafe.Pointer) {
		values := unsafe.Slice(first, len(t.Parameters)+len(t.Results))
		in := make([]Value, len(t.Parameters))
		for i, parameter := range t.Parameters {
			in[i] = valueAt(parameter, values[i], 0)
		}
		storeResults(fn(in), t.Results, values[len(in):])
	}), 0}
}

func storeResults(out []Value, types []*descriptor.Type, room []unsafe.Pointer) {
	const culprit = "reflect: function created by MakeFunc using closure returned "
	if len(out) != len(types) {
		panic("reflect: wrong return count from function created by MakeFunc")
	}
	for i, x := range out {
		if x.typ == nil {
			panic(culprit + "zero Value")
		}
		if x.flags&hidden != 0 {
			panic(culprit + "value obtained from unexported field")
		}
		x.assignedTo(types[i], "reflect.MakeFunc").storeAt(room[i])
	}
}
