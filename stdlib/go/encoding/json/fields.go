package json

import (
	"internal/descriptor"
	"reflect"
	"strings"
	"unicode"
	"unsafe"
)

// A field is one member of a struct's object. It may have been promoted from an embedded struct.
type field struct {
	name   string
	plan   *plan
	offset uintptr // From the last of the hops, or from the struct if there are none.
	hops   []hop
	path   string // The embedded structs that lead to it, each followed by a dot.
	depth  int

	label, htmlLabel    string // `,"name":`, without and with HTML escapes.
	tagged, quoted      bool
	omitEmpty, omitZero bool
}

// A hop is an embedded pointer on the way to a field.
type hop struct {
	offset   uintptr
	target   *descriptor.Type
	exported bool
}

// fieldsOf applies the rules for selectors, in which a tag breaks a tie between equal depths.
func fieldsOf(t *descriptor.Type) []field {
	candidates := appendFields(nil, t, field{}, map[*descriptor.Type]bool{})
	winners, tied := map[string]*field{}, map[string]bool{}
	for i := range candidates {
		f := &candidates[i]
		if rival := winners[f.name]; rival == nil || f.rank() < rival.rank() {
			winners[f.name], tied[f.name] = f, false
		} else if f.rank() == rival.rank() {
			tied[f.name] = true
		}
	}
	var fields []field
	for i := range candidates {
		if f := &candidates[i]; winners[f.name] == f && !tied[f.name] {
			f.label = "," + string(appendString(nil, f.name, false)) + ":"
			f.htmlLabel = "," + string(appendString(nil, f.name, true)) + ":"
			fields = append(fields, *f)
		}
	}
	return fields
}

func (f *field) rank() int {
	if f.tagged {
		return 2 * f.depth
	}
	return 2*f.depth + 1
}

// appendFields adds the fields of t, which lies at `place`, and those that they promote.
func appendFields(fields []field, t *descriptor.Type, place field, open map[*descriptor.Type]bool) []field {
	open[t] = true
	for _, declared := range t.Fields {
		target, exported := declared.Type, declared.PackagePath == ""
		if target.Kind == descriptor.Pointer && target.Name == "" {
			target = target.Element
		}
		promotes := declared.Embedded && target.Kind == descriptor.Struct
		tag := reflect.StructTag(declared.Tag).Get("json")
		if tag == "-" || !exported && !promotes {
			continue
		}
		f := place
		f.offset += declared.Offset
		f.applyTag(tag, declared.Name, target)
		if f.tagged || !promotes {
			f.plan = makePlan(declared.Type)
			fields = append(fields, f)
		} else if !open[target] {
			inner := field{offset: f.offset, hops: f.hops, path: f.path + declared.Name + ".", depth: f.depth + 1}
			if target != declared.Type {
				inner.hops = append(f.hops[:len(f.hops):len(f.hops)], hop{f.offset, target, exported})
				inner.offset = 0
			}
			fields = appendFields(fields, target, inner, open)
		}
	}
	open[t] = false
	return fields
}

func (f *field) applyTag(tag, declaredName string, t *descriptor.Type) {
	words := strings.Split(tag, ",")
	f.name, f.tagged = words[0], isUsableName(words[0])
	if !f.tagged {
		f.name = declaredName
	}
	for _, option := range words[1:] {
		switch option {
		case "omitempty":
			f.omitEmpty = true
		case "omitzero":
			f.omitZero = true
		case "string":
			f.quoted = isScalar(t)
		}
	}
}

func isUsableName(name string) bool {
	for _, r := range name {
		if r == '"' || r == '\'' || r == '`' || r == '\\' ||
			(r < ' ' || r > '~') && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return false
		}
	}
	return name != ""
}

// behindHops returns the field's address, or nil if an embedded pointer on the way is nil.
func (f *field) behindHops(address unsafe.Pointer) unsafe.Pointer {
	for _, h := range f.hops {
		if address = *(*unsafe.Pointer)(unsafe.Add(address, h.offset)); address == nil {
			return nil
		}
	}
	return unsafe.Add(address, f.offset)
}

func (p *plan) isEmpty(address unsafe.Pointer) bool {
	switch p.t.Kind {
	case descriptor.String:
		return len(*(*string)(address)) == 0
	case descriptor.Slice:
		return (*descriptor.SliceHeader)(address).Length == 0
	case descriptor.Map:
		return descriptor.MapLength(*(*unsafe.Pointer)(address)) == 0
	case descriptor.Array:
		return p.t.Length == 0
	case descriptor.Float32:
		return *(*float32)(address) == 0
	case descriptor.Float64:
		return *(*float64)(address) == 0
	}
	return p.isNil(address) || isScalar(p.t) && descriptor.IsClear(address, p.t.Size)
}

type zeroTester interface{ IsZero() bool }

func (p *plan) isZero(address unsafe.Pointer) bool {
	switch tester := descriptor.For[zeroTester](); {
	case p.isNil(address):
		return true
	case p.t.Implements(tester):
		value := p.load(address)
		t, word := descriptor.Split(value)
		return t.Kind == descriptor.Pointer && word == nil || value.(zeroTester).IsZero()
	case p.pointer != nil && p.pointer.Implements(tester):
		// The method gets a copy, because the value may be one that must never change.
		copied := descriptor.New(p.t)
		descriptor.Move(copied, address, p.t.Size)
		return descriptor.Join(p.pointer, copied).(zeroTester).IsZero()
	}
	return p.reflectValue(address).IsZero()
}
