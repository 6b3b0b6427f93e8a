package reflect

import (
	"internal/descriptor"
	"iter"
	"unsafe"
)

// A Method describes one method of a type.
type Method struct {
	Name    string
	PkgPath string // Of the package that declares an unexported method; otherwise empty.
	Type    Type   // With the receiver as first parameter, unless the method is an interface's.
	Func    Value  // Of that Type; the zero Value for an interface's method.
	Index   int    // The argument for Type.Method.
}

// IsExported reports whether other packages may call the method.
func (m Method) IsExported() bool { return m.PkgPath == "" }

// listedMethods returns the methods that NumMethod counts.
func listedMethods(t *descriptor.Type) []descriptor.Method {
	methods := t.Methods()
	if t.Kind != descriptor.Interface {
		for len(methods) > 0 && methods[len(methods)-1].PackagePath != "" {
			methods = methods[:len(methods)-1]
		}
	}
	return methods
}

func methodIndex(t *descriptor.Type, name string) int {
	methods := listedMethods(t)
	for i := range methods {
		if methods[i].Name == name {
			return i
		}
	}
	return -1
}

func (t *rtype) NumMethod() int            { return len(listedMethods(&t.d)) }
func (t *rtype) Methods() iter.Seq[Method] { return each(t.NumMethod(), t.Method) }

func (t *rtype) MethodByName(name string) (Method, bool) {
	if i := methodIndex(&t.d, name); i >= 0 {
		return t.Method(i), true
	}
	return Method{}, false
}

func (t *rtype) Method(i int) Method {
	methods := listedMethods(&t.d)
	if t.Kind() == Interface {
		if uint(i) >= uint(len(methods)) {
			return Method{}
		}
		return Method{Name: methods[i].Name, PkgPath: methods[i].PackagePath, Type: typeOf(methods[i].Signature), Index: i}
	}
	if uint(i) >= uint(len(methods)) {
		panic("reflect: Method index out of range")
	}
	function := methodExpression(&t.d, &methods[i])
	return Method{Name: methods[i].Name, Type: function.Type(), Func: function, Index: i}
}

// withReceiver returns a method's signature with one more parameter in front.
func withReceiver(receiver, signature *descriptor.Type) *descriptor.Type {
	parameters := append([]*descriptor.Type{receiver}, signature.Parameters...)
	return descriptor.FuncOf(parameters, signature.Results, signature.Flags&descriptor.IsVariadic != 0)
}

// methodExpression returns receiver.method as a function.
func methodExpression(receiver *descriptor.Type, method *descriptor.Method) Value {
	t, code := withReceiver(receiver, method.Signature), methodFunc(method.Code)
	if receiver.Flags&descriptor.IsDirect != 0 {
		return Value{t, code, 0}
	}
	call := wordCaller(method)
	return Value{t, makeFunc(unsafe.Pointer(t), func(values *unsafe.Pointer) {
		// The receiver is a copy of our own, so its address can serve as its interface word.
		*values = unsafe.Pointer(new(*values))
		call(code, values)
	}), 0}
}

// wordCaller returns the adapter for a method's code, whose receiver is an interface word.
func wordCaller(method *descriptor.Method) func(fn unsafe.Pointer, values *unsafe.Pointer) {
	return callAdapter(unsafe.Pointer(withReceiver(descriptor.For[unsafe.Pointer](), method.Signature)))
}

// NumMethod is v.Type().NumMethod().
func (v Value) NumMethod() int {
	if v.typ == nil {
		panic(v.misuse("NumMethod"))
	}
	return len(listedMethods(v.typ))
}

// MethodByName is Method for a name. It returns the zero Value if there is no such method.
func (v Value) MethodByName(name string) Value {
	v.need(anyKind, "MethodByName")
	if i := methodIndex(v.typ, name); i >= 0 {
		return v.Method(i)
	}
	return Value{}
}

// Method returns method i as a function whose receiver is v.
func (v Value) Method(i int) Value {
	v.need(anyKind, "Method")
	methods := listedMethods(v.typ)
	if uint(i) >= uint(len(methods)) {
		panic("reflect: Method index out of range")
	}
	method := &methods[i]
	if v.Kind() == Interface {
		if v.IsNil() {
			panic("reflect: Method on nil interface value")
		}
		v = v.Elem()
		method = methodWithSelector(v.typ, method.Selector)
	}
	t, code, call := method.Signature, methodFunc(method.Code), wordCaller(method)
	count := len(t.Parameters) + len(t.Results)
	return Value{t, makeFunc(unsafe.Pointer(t), func(first *unsafe.Pointer) {
		if method.PackagePath != "" {
			panic("reflect: Call of unexported method")
		}
		values := make([]unsafe.Pointer, 1+count)
		values[0] = unsafe.Pointer(new(v.snapshot()))
		copy(values[1:], unsafe.Slice(first, count))
		call(code, &values[0])
	}), v.flags.inherited()}
}

// methodWithSelector finds a method that the type is known to have.
func methodWithSelector(t *descriptor.Type, selector uint32) *descriptor.Method {
	methods := t.Methods()
	for methods[0].Selector != selector {
		methods = methods[1:]
	}
	return &methods[0]
}
