package json

import (
	"encoding"
	"errors"
	"internal/descriptor"
	"reflect"
	"strconv"
	"unsafe"
)

// Unmarshal stores the JSON value in data into what v points to, allocating as it needs to.
// Keys match fields without regard to case, and unknown keys are ignored. An empty interface
// receives a bool, float64, string, []any, map[string]any or nil.
//
// A value that does not suit its destination is skipped, and the first such is the error.
func Unmarshal(data []byte, v any) error {
	if err := check(data); err != nil {
		return err
	}
	return decode(data, v, preferences{})
}

// A reader steps through valid text. It mirrors Reader in json_reading.cpp.
type reader struct {
	data   []byte
	offset int
}

// peek moves to the next token, over any comma or colon, and returns its first byte.
func (r *reader) peek() byte

// take returns the text of the next value.
func (r *reader) take() []byte

// takeString returns the content of the next value, which is a string.
func (r *reader) takeString() string

// takeScalar stores the next value in a boolean, number or string, if it suits.
func (r *reader) takeScalar(t *descriptor.Type, address unsafe.Pointer) bool

// takeKey returns the index of the next key among the names, or one of the constants below.
func (r *reader) takeKey(names []string, likely int) int

const (
	endOfObject = -2
	unknownKey  = -1 // It is left unread.
)

type preferences struct{ useNumber, strictFields bool }

type decoder struct {
	reader
	preferences
	err      error
	failures int  // How often err has been set.
	located  bool // err has been given its innermost struct.
	stopped  bool // err ends the decoding.
}

func decode(data []byte, v any, preferred preferences) error {
	t, target := descriptor.Split(v)
	if t == nil || t.Kind != descriptor.Pointer || target == nil {
		return &InvalidUnmarshalError{reflect.TypeOf(v)}
	}
	d := &decoder{reader: reader{data: data}, preferences: preferred}
	d.through(planOf(t), target)
	return d.err
}

// note records an error after which decoding goes on.
func (d *decoder) note(err error) {
	if d.err == nil {
		d.err = err
		d.failures++
	}
}

// stopOn ends the decoding, unless err is nil.
func (d *decoder) stopOn(err error) {
	if err != nil {
		d.err, d.located, d.stopped = err, false, true
		d.failures++
	}
}

// locate adds a field to the path of an error that arose inside it.
func (d *decoder) locate(holder *plan, f *field) {
	mismatch, ok := d.err.(*UnmarshalTypeError)
	if !ok {
		return
	}
	if !d.located {
		mismatch.Struct, d.located = holder.t.Name, true
	}
	if mismatch.Field != "" {
		mismatch.Field = "." + mismatch.Field
	}
	mismatch.Field = f.path + f.name + mismatch.Field
}

func (d *decoder) mismatch(value string, p *plan, offset int) {
	if d.err == nil {
		d.note(&UnmarshalTypeError{Value: value, Type: p.reflectType(), Offset: int64(offset)})
	}
}

// reject skips the next value, which does not suit p.
func (d *decoder) reject(p *plan) {
	first, inside := d.peek(), d.offset+1
	d.take()
	switch first {
	case '{':
		d.mismatch("object", p, inside)
	case '[':
		d.mismatch("array", p, inside)
	case '"':
		d.mismatch("string", p, d.offset)
	case 't', 'f':
		d.mismatch("bool", p, d.offset)
	default:
		d.mismatch("number", p, d.offset)
	}
}

// value reads into the variable at an address.
func (d *decoder) value(p *plan, address unsafe.Pointer) {
	if p.unmarshals == noHook || p.t.Kind == descriptor.Pointer || !d.callHook(p, descriptor.Join(p.pointer, address)) {
		d.byKind(p, address)
	}
}

func (d *decoder) byKind(p *plan, address unsafe.Pointer) {
	first, kind := d.peek(), p.t.Kind
	switch {
	case kind == descriptor.Pointer && first != 'n':
		d.through(p, allocated(p.element.t, address))
	case kind == descriptor.Interface:
		d.dynamic(p, (*any)(address))
	case first == '{' && kind == descriptor.Struct:
		d.structure(p, address)
	case first == '{' && kind == descriptor.Map && p.key.readsKey():
		d.mapping(p, (*unsafe.Pointer)(address))
	case first == '[' && kind == descriptor.Slice:
		d.slice(p.element, (*descriptor.SliceHeader)(address))
	case first == '[' && kind == descriptor.Array:
		d.array(p, address)
	default:
		d.literal(p, address)
	}
}

// allocated returns the pointer in a variable, which it first gives a target if it has none.
func allocated(target *descriptor.Type, variable unsafe.Pointer) unsafe.Pointer {
	pointer := (*unsafe.Pointer)(variable)
	if *pointer == nil {
		*pointer = descriptor.New(target)
	}
	return *pointer
}

// through reads into the target of a pointer that is not nil. Only the pointer's own methods count,
// and a declared pointer type has none.
func (d *decoder) through(p *plan, target unsafe.Pointer) {
	if p.unmarshals == noHook || !d.callHook(p, descriptor.Join(p.t, target)) {
		d.byKind(p.element, target)
	}
}

// callHook lets a value read itself, and reports whether it has. A text method never sees null.
func (d *decoder) callHook(p *plan, receiver any) bool {
	switch first := d.peek(); {
	case p.unmarshals == jsonHook:
		d.stopOn(receiver.(Unmarshaler).UnmarshalJSON(d.take()))
	case first == '"':
		d.stopOn(receiver.(encoding.TextUnmarshaler).UnmarshalText([]byte(d.takeString())))
	case first == 'n':
		return false
	default:
		d.reject(p)
	}
	return true
}

// dynamic reads into an interface: through the pointer that it holds, if it holds one.
func (d *decoder) dynamic(p *plan, variable *any) {
	first := d.peek()
	t, target := descriptor.Split(*variable)
	switch {
	case t != nil && t.Kind == descriptor.Pointer && target != nil && target != unsafe.Pointer(variable) &&
		(first != 'n' || t.Element.Kind == descriptor.Pointer):
		d.through(planOf(t), target)
	case first != 'n' && len(p.t.InterfaceMethods) > 0:
		d.reject(p)
	default:
		// A number that is out of range leaves the variable alone.
		if value := d.generic(); value != nil || first == 'n' {
			*variable = value
		}
	}
}

func (d *decoder) generic() any {
	switch d.peek() {
	case '"':
		return d.takeString()
	case '{':
		object := map[string]any{}
		for d.offset++; d.peek() == '"'; {
			name := d.takeString()
			object[name] = d.generic()
		}
		d.offset++
		return object
	case '[':
		array := []any{}
		for d.offset++; d.peek() != ']'; {
			array = append(array, d.generic())
		}
		d.offset++
		return array
	case 't', 'f':
		return len(d.take()) == len("true")
	case 'n':
		d.take()
		return nil
	}
	text := d.take()
	if d.useNumber {
		return Number(text)
	}
	number, err := strconv.ParseFloat(unsafe.String(&text[0], len(text)), 64)
	if err != nil {
		d.mismatch("number "+string(text), planOf(descriptor.Of(number)), d.offset+1)
		return nil
	}
	return number
}

func (d *decoder) structure(p *plan, base unsafe.Pointer) {
	failures := d.failures
	d.offset++
	for i := d.takeKey(p.names, 0); i != endOfObject; i = d.takeKey(p.names, i+1) {
		if i == unknownKey {
			d.skipMember()
			failures = d.failures
			continue
		}
		f := &p.fields[i]
		address := unsafe.Add(base, f.offset)
		if f.hops != nil {
			address = d.makeWay(f, base)
		}
		switch {
		case address == nil:
			d.take()
		case f.quoted:
			d.quoted(f.plan, address)
		case f.plan.readsScalar && d.takeScalar(f.plan.t, address):
			continue
		default:
			d.value(f.plan, address)
		}
		if d.failures != failures {
			failures = d.failures
			if d.locate(p, f); d.stopped {
				return
			}
		}
	}
}

func (d *decoder) skipMember() {
	if d.strictFields {
		d.note(errors.New("json: unknown field " + strconv.Quote(d.takeString())))
	} else {
		d.take()
	}
	d.take()
}

// makeWay allocates the embedded structs that lead to a field, and returns its address or nil.
func (d *decoder) makeWay(f *field, address unsafe.Pointer) unsafe.Pointer {
	for _, h := range f.hops {
		variable := unsafe.Add(address, h.offset)
		if !h.exported && *(*unsafe.Pointer)(variable) == nil {
			d.note(errors.New("json: cannot set embedded pointer to unexported struct: " + h.target.String))
			return nil
		}
		address = allocated(h.target, variable)
	}
	return unsafe.Add(address, f.offset)
}

// slice reuses the elements that it finds, up to the capacity.
func (d *decoder) slice(element *plan, header *descriptor.SliceHeader) {
	count := 0
	for d.offset++; d.peek() != ']'; count++ {
		if count >= header.Length {
			if count == header.Capacity {
				descriptor.Grow(element.t, header, count+1)
			}
			header.Length = count + 1
		}
		address := unsafe.Add(header.Data, uintptr(count)*element.t.Size)
		if !element.readsScalar || !d.takeScalar(element.t, address) {
			if d.value(element, address); d.stopped {
				return
			}
		}
	}
	d.offset++
	if header.Length = count; count == 0 {
		*header = descriptor.SliceHeader{Data: descriptor.NewArray(element.t, 0)}
	}
}

// array drops the values that do not fit, and zeroes the elements that get none.
func (d *decoder) array(p *plan, first unsafe.Pointer) {
	count, size := 0, p.element.t.Size
	for d.offset++; d.peek() != ']'; count++ {
		if count >= p.t.Length {
			d.take()
		} else if d.value(p.element, unsafe.Add(first, uintptr(count)*size)); d.stopped {
			return
		}
	}
	d.offset++
	if count < p.t.Length {
		descriptor.Clear(unsafe.Add(first, uintptr(count)*size), uintptr(p.t.Length-count)*size)
	}
}

func (p *plan) unmarshalsText() bool {
	return p.unmarshals != noHook && p.pointer != nil &&
		p.pointer.Implements(descriptor.For[encoding.TextUnmarshaler]())
}

func (p *plan) readsKey() bool {
	return p.t.Kind == descriptor.String || isInteger(p.t) || p.unmarshalsText()
}

func (d *decoder) mapping(p *plan, variable *unsafe.Pointer) {
	if *variable == nil {
		*variable = descriptor.MakeMap(p.t, 0)
	}
	key, element := descriptor.New(p.key.t), descriptor.New(p.element.t)
	for d.offset++; d.peek() == '"'; {
		start := d.offset
		name := d.takeString()
		if !p.element.readsScalar || !d.takeScalar(p.element.t, element) {
			descriptor.Clear(element, p.element.t.Size)
			d.value(p.element, element)
		}
		if p.key.t.Kind == descriptor.String && p.key.unmarshals == noHook {
			*(*string)(key) = name
		} else if !d.stopped && !d.key(p.key, key, name, start) {
			continue
		}
		if d.stopped {
			return
		}
		descriptor.MapStore(p.t, *variable, key, element)
	}
	d.offset++
}

// key converts a member's name, whose literal is at `start`, and reports whether it could.
func (d *decoder) key(p *plan, address unsafe.Pointer, name string, start int) bool {
	switch {
	case p.unmarshalsText():
		descriptor.Clear(address, p.t.Size)
		resume := d.offset
		d.offset = start
		d.callHook(p, descriptor.Join(p.pointer, address))
		d.offset = resume
	case p.t.Kind == descriptor.String:
		*(*string)(address) = name
	case !storeNumber(name, p.t, address):
		d.mismatch("number "+name, p, start+1)
		return false
	}
	return true
}
