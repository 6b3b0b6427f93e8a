package repl

import (
	"bytes"
	"fmt"
	"internal/fmtsort"
	"reflect"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// A printer writes values as the verb %+v does, except that it follows pointers at any depth, shows
// bytes that are text as text, and stops at a cycle.
type printer struct {
	text      []byte
	enclosing map[reference]bool // What the value being printed lies inside.
}

// A reference is the identity of a pointer, a map or a slice.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func (p *printer) write(text string) { p.text = append(p.text, text...) }

func (p *printer) writeAsFmtDoes(v reflect.Value) {
	p.write(harmless(fmt.Sprintf("%+v", v.Interface())))
}

func (p *printer) value(v reflect.Value) {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	switch v.Interface().(type) {
	case nil, error, fmt.Stringer, fmt.Formatter:
		p.writeAsFmtDoes(v)
		return
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		p.follow(v)
	case reflect.Struct:
		p.fields(v)
	case reflect.Array:
		p.elements(v)
	default:
		p.writeAsFmtDoes(v)
	}
}

func (p *printer) follow(v reflect.Value) {
	self := reference{typ: v.Type(), address: v.Pointer()}
	if v.Kind() != reflect.Pointer {
		self.length = v.Len()
	}
	if v.IsNil() {
		p.writeAsFmtDoes(v)
		return
	}
	if p.enclosing[self] {
		p.write("<cycle>")
		return
	}
	p.enclosing[self] = true
	defer delete(p.enclosing, self)

	switch {
	case v.Kind() == reflect.Pointer:
		p.write("&")
		p.value(v.Elem())
	case v.Kind() == reflect.Map:
		p.entries(v)
	case v.Type().Elem() == reflect.TypeFor[byte]() && isText(v.Bytes()):
		p.text = strconv.AppendQuote(p.text, string(v.Bytes()[:min(v.Len(), longest)]))
	default:
		p.elements(v)
	}
}

// list stops once there is more than will be shown. So the work is bounded, however large a value
// is and however often it shares its parts.
func (p *printer) list(opening, closing string, count int, item func(i int)) {
	p.write(opening)
	for i := 0; i < count && len(p.text) <= longest; i++ {
		if i > 0 {
			p.write(" ")
		}
		item(i)
	}
	p.write(closing)
}

func (p *printer) elements(v reflect.Value) {
	p.list("[", "]", v.Len(), func(i int) { p.value(v.Index(i)) })
}

func (p *printer) entries(v reflect.Value) {
	sorted := fmtsort.Sort(v)
	p.list("map[", "]", len(sorted), func(i int) {
		p.value(sorted[i].Key)
		p.write(":")
		p.value(sorted[i].Value)
	})
}

// Package reflect hands out an unexported field only by its address.
func (p *printer) fields(v reflect.Value) {
	if !v.CanAddr() {
		addressable := reflect.New(v.Type()).Elem()
		addressable.Set(v)
		v = addressable
	}
	p.list("{", "}", v.NumField(), func(i int) {
		field := v.Type().Field(i)
		p.write(field.Name + ":")
		p.value(reflect.NewAt(field.Type, v.Field(i).Addr().UnsafePointer()).Elem())
	})
}

// Small numbers such as 9 and 10 are also white space, so text needs something visible as well.
func isText(data []byte) bool {
	isUnprintable := func(r rune) bool { return !unicode.IsGraphic(r) && r != '\n' && r != '\r' && r != '\t' }
	return utf8.Valid(data) && !bytes.ContainsFunc(data, isUnprintable) && len(bytes.TrimSpace(data)) > 0
}
