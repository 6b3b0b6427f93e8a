package reflect

import (
	"internal/descriptor"
	"iter"
)

// each yields at(0), at(1) and so on.
func each[T any](count int, at func(i int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		allOf(count, func(i int) bool { return yield(at(i)) })
	}
}

// Fields yields each field of a struct with its description.
func (v Value) Fields() iter.Seq2[StructField, Value] {
	t := v.Type()
	if t.Kind() != Struct {
		panic("reflect: Fields of non-struct type " + t.String())
	}
	return func(yield func(StructField, Value) bool) {
		allOf(t.NumField(), func(i int) bool { return yield(t.Field(i), v.Field(i)) })
	}
}

// Methods yields each method, bound to v, with its description.
func (v Value) Methods() iter.Seq2[Method, Value] {
	return func(yield func(Method, Value) bool) {
		allOf(v.NumMethod(), func(i int) bool { return yield(v.Type().Method(i), v.Method(i)) })
	}
}

// yields reports whether t is an iterator function over that many values at a time.
func yields(t *descriptor.Type, count int) bool {
	if t.Kind != descriptor.Func || len(t.Parameters) != 1 || len(t.Results) != 0 {
		return false
	}
	yield := t.Parameters[0]
	return yield.Kind == descriptor.Func && len(yield.Parameters) == count &&
		len(yield.Results) == 1 && yield.Results[0] == descriptor.For[bool]()
}

func isKeyed(t *descriptor.Type) bool {
	return kindSet(1<<Array|1<<Map|1<<Slice|1<<String).has(Kind(t.Kind)) ||
		t.Kind == descriptor.Pointer && t.Element.Kind == descriptor.Array
}

func (t *rtype) CanSeq() bool {
	return (integerKinds | 1<<Chan).has(t.Kind()) || isKeyed(&t.d) || yields(&t.d, 1)
}

func (t *rtype) CanSeq2() bool { return isKeyed(&t.d) || yields(&t.d, 2) }

// Seq yields what `for x := range v` would.
func (v Value) Seq() iter.Seq[Value] {
	if !v.Type().CanSeq() {
		panic("reflect: " + v.typ.String + " cannot produce iter.Seq[Value]")
	}
	return func(yield func(Value) bool) {
		switch v.Kind() {
		case Func:
			v.iterate(func(in []Value) bool { return yield(in[0]) })
		case Chan:
			for x, ok := v.Recv(); ok && yield(x); x, ok = v.Recv() {
			}
		case Array, Pointer, Slice:
			allOf(v.Len(), func(i int) bool { return yield(ValueOf(i)) })
		case Map, String:
			v.Seq2()(func(key, _ Value) bool { return yield(key) })
		default:
			if v.CanUint() || v.Int() > 0 {
				limit := v.bits(integerKinds, "Seq")
				for i := uint64(0); i < limit && yield(Value{v.typ, wordOf(i), 0}); i++ {
				}
			}
		}
	}
}

// Seq2 yields what `for x, y := range v` would.
func (v Value) Seq2() iter.Seq2[Value, Value] {
	if !v.Type().CanSeq2() {
		panic("reflect: " + v.typ.String + " cannot produce iter.Seq2[Value, Value]")
	}
	return func(yield func(Value, Value) bool) {
		switch v.Kind() {
		case Func:
			v.iterate(func(in []Value) bool { return yield(in[0], in[1]) })
		case Map:
			for it := v.MapRange(); it.Next() && yield(it.Key(), it.Value()); {
			}
		case String:
			for i, r := range v.String() {
				if !yield(ValueOf(i), ValueOf(r)) {
					return
				}
			}
		default:
			allOf(v.Len(), func(i int) bool { return yield(ValueOf(i), Indirect(v).Index(i)) })
		}
	}
}

// iterate runs an iterator function with the given loop body.
func (v Value) iterate(body func(in []Value) bool) {
	yield := MakeFunc(v.Type().In(0), func(in []Value) []Value { return []Value{ValueOf(body(in))} })
	v.Call([]Value{yield})
}
