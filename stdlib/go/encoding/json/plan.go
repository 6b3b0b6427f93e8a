package json

import (
	"encoding"
	"internal/descriptor"
	"reflect"
	"sync"
	"unsafe"
)

// A plan holds all that encoding and decoding need to know about a type, worked out once. Values
// are then handled by their addresses.
type plan struct {
	t       *descriptor.Type
	pointer *descriptor.Type // To t, if that can have methods.
	element *plan
	key     *plan

	fields []field
	names  []string // Of the fields.

	marshals     hook // By a method of t.
	marshalsAt   hook // By a method of the pointer, if the value has an address.
	unmarshals   hook // By a method of t if that is a pointer, or else of the pointer.
	isNumber     bool // t is Number.
	writesScalar bool // A boolean, number or string that is written in the standard way.
	readsScalar  bool // One that is read in the standard way.
}

// A hook is a method by which a type takes over its own conversion.
type hook uint8

const (
	noHook hook = iota
	jsonHook
	textHook
)

func hookOf[JSON, Text any](t *descriptor.Type) hook {
	switch {
	case t == nil:
		return noHook
	case t.Implements(descriptor.For[JSON]()):
		return jsonHook
	case t.Implements(descriptor.For[Text]()):
		return textHook
	}
	return noHook
}

var (
	plans     map[*descriptor.Type]*plan
	plansLock sync.Mutex
)

func planOf(t *descriptor.Type) *plan {
	plansLock.Lock()
	p := plans[t]
	if p == nil {
		if plans == nil {
			plans = map[*descriptor.Type]*plan{}
		}
		p = makePlan(t)
	}
	plansLock.Unlock()
	return p
}

// makePlan needs plansLock. While a recursive type is being planned, its plan lacks its parts.
func makePlan(t *descriptor.Type) *plan {
	if p := plans[t]; p != nil {
		return p
	}
	p := &plan{t: t, isNumber: t == descriptor.For[Number]()}
	plans[t] = p
	p.findHooks()
	standard := isScalar(t) && !p.isNumber
	p.writesScalar = standard && p.marshalsAt == noHook
	p.readsScalar = standard && p.unmarshals == noHook
	switch t.Kind {
	case descriptor.Map:
		p.key, p.element = makePlan(t.Key), makePlan(t.Element)
	case descriptor.Array, descriptor.Pointer, descriptor.Slice:
		p.element = makePlan(t.Element)
	case descriptor.Struct:
		p.fields = fieldsOf(t)
		for i := range p.fields {
			p.names = append(p.names, p.fields[i].name)
		}
	}
	return p
}

func (p *plan) findHooks() {
	declared := p.t.PackagePath != ""
	p.marshals = hookOf[Marshaler, encoding.TextMarshaler](p.t)
	if p.t.Kind == descriptor.Pointer {
		p.unmarshals = hookOf[Unmarshaler, encoding.TextUnmarshaler](p.t)
	} else if declared || p.t.Kind == descriptor.Struct {
		p.pointer = descriptor.PointerTo(p.t)
		p.marshalsAt = hookOf[Marshaler, encoding.TextMarshaler](p.pointer)
		if declared {
			p.unmarshals = hookOf[Unmarshaler, encoding.TextUnmarshaler](p.pointer)
		}
	}
}

func isInteger(t *descriptor.Type) bool {
	return descriptor.Int <= t.Kind && t.Kind <= descriptor.Uintptr
}

func isScalar(t *descriptor.Type) bool {
	return t.Kind <= descriptor.Float64 || t.Kind == descriptor.String
}

func (p *plan) reflectType() reflect.Type {
	return reflect.TypeOf(descriptor.Join(descriptor.PointerTo(p.t), nil)).Elem()
}

func (p *plan) reflectValue(address unsafe.Pointer) reflect.Value {
	return reflect.NewAt(p.reflectType(), address).Elem()
}

// load returns a copy of the value at an address, or what it holds if it is an interface.
func (p *plan) load(address unsafe.Pointer) any {
	if p.t.Kind == descriptor.Interface {
		return *(*any)(address)
	}
	return descriptor.Join(p.t, descriptor.Word(p.t, address))
}

// isNil reports whether the value at an address is a nil pointer or interface.
func (p *plan) isNil(address unsafe.Pointer) bool {
	return (p.t.Kind == descriptor.Pointer || p.t.Kind == descriptor.Interface) && *(*unsafe.Pointer)(address) == nil
}
