package json

import (
	"encoding"
	"encoding/base64"
	"errors"
	"internal/descriptor"
	"strconv"
	"unsafe"
)

// Marshal returns v as compact JSON. A Marshaler writes itself, and an encoding.TextMarshaler
// becomes a string. The characters <, > and & are escaped.
func Marshal(v any) ([]byte, error) { return encode(v, true) }

// MarshalIndent is Marshal followed by Indent.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	compact, err := Marshal(v)
	if err != nil {
		return nil, err
	}
	return appendIndented(nil, compact, prefix, indent), nil
}

// A writer mirrors Writer in json_writing.cpp.
type writer struct {
	out        []byte
	escapeHTML bool
}

// scalar writes `before` and then a boolean, number or string, unless that is NaN or infinite.
func (w *writer) scalar(before string, t *descriptor.Type, address unsafe.Pointer) bool

func appendString(dst []byte, s string, escapeHTML bool) []byte

// An encoder abandons its work by panicking with an encodingFailure.
type encoder struct {
	writer
	depth  int                // How many pointers, slices and maps are open.
	open   map[reference]bool // Those beyond suspiciousDepth.
	recent *plan              // Of the last interface's dynamic type.
}

type encodingFailure struct{ cause error }

type reference struct {
	t      *descriptor.Type
	target unsafe.Pointer
	length int
}

const suspiciousDepth = 1000

func encode(v any, escapeHTML bool) (text []byte, err error) {
	defer func() {
		if reason := recover(); reason != nil {
			failure, ours := reason.(encodingFailure)
			if !ours {
				panic(reason)
			}
			err = failure.cause
		}
	}()
	e := &encoder{writer: writer{make([]byte, 0, 64), escapeHTML}}
	e.dynamic(&v)
	return e.out, nil
}

func (e *encoder) dynamic(v *any) {
	t, address := descriptor.Split(*v)
	if t == nil {
		e.out = append(e.out, "null"...)
		return
	}
	if t.Flags&descriptor.IsDirect != 0 {
		address = unsafe.Add(unsafe.Pointer(v), unsafe.Sizeof(t))
	}
	if t.PackagePath == "" && isScalar(t) && e.scalar("", t, address) {
		return
	}
	if e.recent == nil || e.recent.t != t {
		e.recent = planOf(t)
	}
	e.value(e.recent, address, false)
}

// value writes the value at an address. Only a variable may have methods of its pointer called.
func (e *encoder) value(p *plan, address unsafe.Pointer, isVariable bool) {
	switch {
	case isVariable && p.marshalsAt != noHook:
		e.callHook(p, p.marshalsAt, descriptor.Join(p.pointer, address))
		return
	case p.marshals != noHook && !p.isNil(address):
		e.callHook(p, p.marshals, p.load(address))
		return
	}
	switch p.t.Kind {
	case descriptor.Struct:
		e.structure(p, address, isVariable)
	case descriptor.Pointer, descriptor.Slice, descriptor.Map:
		e.reference(p, address)
	case descriptor.Interface:
		e.dynamic((*any)(address))
	case descriptor.Array:
		e.elements(p.element, address, p.t.Length, isVariable)
	default:
		e.leaf(p, address)
	}
}

func (e *encoder) leaf(p *plan, address unsafe.Pointer) {
	switch {
	case p.isNumber:
		number := *(*Number)(address)
		if number == "" {
			number = "0"
		} else if !number.valid() {
			panic(encodingFailure{errors.New("json: invalid number literal " + strconv.Quote(string(number)))})
		}
		e.out = append(e.out, number...)
	case !isScalar(p.t):
		panic(encodingFailure{&UnsupportedTypeError{p.reflectType()}})
	case !e.scalar("", p.t, address):
		v := p.reflectValue(address)
		panic(encodingFailure{&UnsupportedValueError{v, strconv.FormatFloat(v.Float(), 'g', -1, 64)}})
	}
}

func (e *encoder) callHook(p *plan, h hook, receiver any) {
	if h == textHook {
		text, err := receiver.(encoding.TextMarshaler).MarshalText()
		if err != nil {
			panic(encodingFailure{&MarshalerError{p.reflectType(), err, "MarshalText"}})
		}
		e.out = appendString(e.out, string(text), e.escapeHTML)
		return
	}
	text, err := receiver.(Marshaler).MarshalJSON()
	if err == nil {
		err = checkForCompacting(text)
	}
	if err != nil {
		panic(encodingFailure{&MarshalerError{p.reflectType(), err, "MarshalJSON"}})
	}
	e.out = appendCompact(e.out, text, e.escapeHTML)
}

// enclose finishes the array or object written from `start` on, in which a comma comes before
// every part, the first included.
func (e *encoder) enclose(start int, opening, closing byte) {
	if len(e.out) == start {
		e.out = append(e.out, opening)
	}
	e.out[start] = opening
	e.out = append(e.out, closing)
}

func (e *encoder) structure(p *plan, base unsafe.Pointer, isVariable bool) {
	start := len(e.out)
	for i := range p.fields {
		f := &p.fields[i]
		address := unsafe.Add(base, f.offset)
		if f.hops != nil {
			if address = f.behindHops(base); address == nil {
				continue
			}
		}
		if f.omitEmpty && f.plan.isEmpty(address) || f.omitZero && f.plan.isZero(address) {
			continue
		}
		label := f.htmlLabel
		if !e.escapeHTML {
			label = f.label
		}
		if f.quoted {
			e.out = append(e.out, label...)
			e.quoted(f.plan, address, isVariable || f.hops != nil)
		} else if !f.plan.writesScalar || !e.scalar(label, f.plan.t, address) {
			e.out = append(e.out, label...)
			e.value(f.plan, address, isVariable || f.hops != nil)
		}
	}
	e.enclose(start, '{', '}')
}

// quoted writes a scalar, or a pointer to one, inside a string.
func (e *encoder) quoted(p *plan, address unsafe.Pointer, isVariable bool) {
	start := len(e.out)
	e.value(p, address, isVariable)
	if p.marshals == noHook && !(isVariable && p.marshalsAt != noHook) && !p.isNil(address) {
		e.out = appendString(e.out[:start], string(e.out[start:]), false)
	}
}

// reference writes what a pointer, slice or map refers to.
func (e *encoder) reference(p *plan, address unsafe.Pointer) {
	if p.key != nil && !p.key.writesKey() {
		panic(encodingFailure{&UnsupportedTypeError{p.reflectType()}})
	}
	target := *(*unsafe.Pointer)(address)
	if target == nil {
		e.out = append(e.out, "null"...)
		return
	}
	var entered reference
	if e.depth++; e.depth > suspiciousDepth {
		entered = e.enter(p, address)
	}
	switch {
	case p.t.Kind == descriptor.Pointer:
		e.value(p.element, target, true)
	case p.key != nil:
		e.members(p, target)
	case p.element.t.Kind == descriptor.Uint8 && p.element.marshalsAt == noHook:
		e.out = append(base64.StdEncoding.AppendEncode(append(e.out, '"'), *(*[]byte)(address)), '"')
	default:
		e.elements(p.element, target, (*descriptor.SliceHeader)(address).Length, true)
	}
	if e.depth--; e.depth >= suspiciousDepth {
		delete(e.open, entered)
	}
}

// enter records that a reference is open, and fails if it already is.
func (e *encoder) enter(p *plan, address unsafe.Pointer) reference {
	r := reference{t: p.t, target: *(*unsafe.Pointer)(address)}
	if p.t.Kind == descriptor.Slice {
		r.length = (*descriptor.SliceHeader)(address).Length
	}
	if e.open[r] {
		panic(encodingFailure{&UnsupportedValueError{p.reflectValue(address), "encountered a cycle via " + p.t.String}})
	}
	if e.open == nil {
		e.open = map[reference]bool{}
	}
	e.open[r] = true
	return r
}

func (e *encoder) elements(p *plan, first unsafe.Pointer, count int, areVariables bool) {
	start := len(e.out)
	for i := range uintptr(count) {
		address := unsafe.Add(first, i*p.t.Size)
		if !p.writesScalar || !e.scalar(",", p.t, address) {
			e.out = append(e.out, ',')
			e.value(p, address, areVariables)
		}
	}
	e.enclose(start, '[', ']')
}

// A member is a map's entry. It mirrors Member in json_writing.cpp.
type member struct {
	name  string
	value unsafe.Pointer
}

func sortMembers(members []member)

func (e *encoder) members(p *plan, m unsafe.Pointer) {
	members := make([]member, 0, descriptor.MapLength(m))
	it := new(descriptor.MapIterator)
	for it.Start(m); it.Next(); {
		if p.key.t.Kind == descriptor.String {
			members = append(members, member{*(*string)(it.Key), it.Element})
		} else {
			members = append(members, member{p.keyText(it.Key), it.Element})
		}
	}
	sortMembers(members)
	start, element := len(e.out), p.element
	for i := range members {
		e.scalar(",", descriptor.Of(""), unsafe.Pointer(&members[i].name))
		if !element.writesScalar || !e.scalar(":", element.t, members[i].value) {
			e.out = append(e.out, ':')
			e.value(element, members[i].value, false)
		}
	}
	e.enclose(start, '{', '}')
}

func (p *plan) marshalsText() bool {
	return p.marshals != noHook && p.t.Implements(descriptor.For[encoding.TextMarshaler]())
}

func (p *plan) writesKey() bool {
	return p.t.Kind == descriptor.String || isInteger(p.t) || p.marshalsText()
}

// keyText returns the name for a key of p's map that is not a string.
func (p *plan) keyText(address unsafe.Pointer) string {
	if !p.key.marshalsText() {
		var digits writer
		digits.scalar("", p.key.t, address)
		return string(digits.out)
	}
	if p.key.isNil(address) {
		return ""
	}
	text, err := p.key.load(address).(encoding.TextMarshaler).MarshalText()
	if err != nil {
		panic(encodingFailure{errors.New("json: encoding error for type " + strconv.Quote(p.t.String) + ": " + strconv.Quote(err.Error()))})
	}
	return string(text)
}
