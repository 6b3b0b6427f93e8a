package json

import (
	"encoding"
	"encoding/base64"
	"errors"
	"internal/descriptor"
	"strconv"
	"unsafe"
)

// storeNumber stores the number in a variable of type t, if that is numeric and can hold it.
func storeNumber(text string, t *descriptor.Type, address unsafe.Pointer) bool

func isNumeric(t *descriptor.Type) bool {
	return isScalar(t) && t.Kind != descriptor.Bool && t.Kind != descriptor.String
}

// literal reads a value that has no parts into a variable that has no hook.
func (d *decoder) literal(p *plan, address unsafe.Pointer) {
	switch first, kind := d.peek(), p.t.Kind; {
	case first == 'n':
		d.take()
		if kind == descriptor.Pointer || kind == descriptor.Slice || kind == descriptor.Map {
			descriptor.Clear(address, p.t.Size)
		}
	case p.isNumber && first == '"':
		start := d.offset
		if number := Number(d.takeString()); number.valid() {
			*(*Number)(address) = number
		} else {
			d.stopOn(errors.New("json: invalid number literal, trying to unmarshal " +
				strconv.Quote(string(d.data[start:d.offset])) + " into Number"))
		}
	case p.isNumber && startsNumber(first):
		*(*Number)(address) = Number(d.take())
	case d.takeScalar(p.t, address):
	case first == '"' && kind == descriptor.Slice && p.element.t.Kind == descriptor.Uint8:
		if content, err := base64.StdEncoding.DecodeString(d.takeString()); err != nil {
			d.note(err)
		} else {
			*(*[]byte)(address) = content
		}
	case startsNumber(first) && isNumeric(p.t):
		text := string(d.take())
		d.mismatch("number "+text, p, d.offset)
	default:
		d.reject(p)
	}
}

func misusedOption(what string, p *plan) error {
	return errors.New("json: invalid use of ,string struct tag, trying to unmarshal " + what + " into " + p.t.String)
}

// quoted reads a scalar, or a pointer to one, whose literal is inside a string.
func (d *decoder) quoted(p *plan, address unsafe.Pointer) {
	switch first := d.peek(); first {
	case 'n':
		d.value(p, address)
	case '"':
		d.inString(p, address, d.takeString())
	case '[', '{':
		d.take()
		d.note(misusedOption("unquoted value", p))
	default:
		d.generic() // A number that is out of range is reported as that.
		d.note(misusedOption("unquoted value", p))
	}
}

func (d *decoder) inString(p *plan, address unsafe.Pointer, text string) {
	switch {
	case text == "":
		d.note(misusedOption(`""`, p))
	case p.t.Kind == descriptor.Pointer && text == "null":
		descriptor.Clear(address, p.t.Size)
	case p.t.Kind == descriptor.Pointer && text[0] != 'n':
		d.unquoted(p.element, allocated(p.element.t, address), text)
	default:
		d.unquoted(p, address, text)
	}
}

// unquoted stores a literal that came from inside a string, and so has not been checked.
func (d *decoder) unquoted(p *plan, address unsafe.Pointer, text string) {
	misuse := func() error { return misusedOption(strconv.Quote(text), p) }
	inner := &decoder{reader: reader{data: []byte(text)}}
	isString := text[0] == '"' && text[len(text)-1] == '"' && Valid(inner.data)
	switch first := text[0]; {
	case p.unmarshals == jsonHook && p.pointer != nil:
		d.stopOn(descriptor.Join(p.pointer, address).(Unmarshaler).UnmarshalJSON(inner.data))
	case text == "null":
	case first == '"' && !isString:
		d.stopOn(misuse())
	case p.unmarshals == textHook && isString:
		d.stopOn(descriptor.Join(p.pointer, address).(encoding.TextUnmarshaler).UnmarshalText([]byte(inner.takeString())))
	case p.unmarshals == textHook || first == 'n':
		d.note(misuse())
	case first == 't' || first == 'f':
		if p.t.Kind == descriptor.Bool && (text == "true" || text == "false") {
			*(*bool)(address) = first == 't'
		} else {
			d.note(misuse())
		}
	case isString && p.t.Kind != descriptor.String:
		d.mismatch("string", p, d.offset)
	case isString:
		inner.literal(p, address)
		d.stopOn(inner.err)
	case startsNumber(first) && p.isNumber:
		*(*Number)(address) = Number(text)
	case !startsNumber(first) || !isNumeric(p.t):
		d.stopOn(misuse())
	case !storeNumber(text, p.t, address):
		d.mismatch("number "+text, p, d.offset)
	}
}
