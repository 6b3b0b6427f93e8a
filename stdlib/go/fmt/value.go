package fmt

import "reflect"

// reflected prints any operand that is not plain.
//
//go:noinline
func (p *printer) reflected(operand any, verb rune) {
	v := reflect.ValueOf(operand)
	held, isReflected := operand.(reflect.Value)
	_, isBytes := operand.([]byte)
	switch {
	case operand == nil:
		p.wrongVerb(v, verb)
	case verb == 'p':
		p.address(v, verb)
	case isBytes && verb == 'v':
		p.elements(v, "[]byte", verb)
	case isBytes:
		p.sequence(v, verb)
	case isReflected && !held.IsValid():
		p.write("<invalid reflect.Value>")
	case isReflected:
		p.byMethodOrValue(held, verb, true)
	default:
		p.byMethodOrValue(v, verb, true)
	}
}

// part prints an element, key or field.
func (p *printer) part(v reflect.Value, verb rune) {
	if v.Kind() == reflect.Interface {
		p.value(v, verb, false)
	} else {
		p.byMethodOrValue(v, verb, false)
	}
}

// byMethodOrValue uses v's own methods, unless it was reached through an unexported field.
func (p *printer) byMethodOrValue(v reflect.Value, verb rune, outermost bool) {
	switch {
	case !v.CanInterface():
		p.value(v, verb, outermost)
	case verb == 'w' && !p.wraps(v.Interface()):
		p.wrongVerb(reflect.ValueOf(v.Interface()), verb)
	case v.NumMethod() == 0 || !p.method(v.Interface(), verb):
		p.value(v, verb, outermost)
	}
}

// value prints v by its structure. Only an outermost pointer is followed, so pointer cycles end.
func (p *printer) value(v reflect.Value, verb rune, outermost bool) {
	switch v.Kind() {
	case reflect.Struct:
		p.structure(v, verb)
	case reflect.Slice, reflect.Array:
		p.sequence(v, verb)
	case reflect.Map:
		p.mapping(v, verb)
	case reflect.Interface:
		if !v.IsNil() {
			p.part(v.Elem(), verb)
		} else if p.goSyntax {
			p.write(v.Type().String() + "(nil)")
		} else {
			p.write("<nil>")
		}
	case reflect.Pointer:
		if outermost && isComposite(v.Elem().Kind()) {
			p.write("&")
			p.part(v.Elem(), verb)
		} else {
			p.address(v, verb)
		}
	case reflect.Chan, reflect.Func, reflect.UnsafePointer:
		p.address(v, verb)
	default:
		if !p.plain(plainOperand(v), verb) {
			p.wrongVerb(v, verb)
		}
	}
}

func isComposite(kind reflect.Kind) bool {
	return kind == reflect.Struct || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map
}

// plainOperand strips a scalar of its type's name and methods.
func plainOperand(v reflect.Value) any {
	switch v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return v.Int()
	case reflect.Bool:
		return v.Bool()
	case reflect.Float64:
		return v.Float()
	case reflect.Float32:
		return float32(v.Float())
	case reflect.Complex128:
		return v.Complex()
	case reflect.Complex64:
		return complex64(v.Complex())
	}
	return v.Uint()
}

// separate comes before part i of a composite.
func (p *printer) separate(i int) {
	if i == 0 {
		return
	}
	if p.goSyntax {
		p.out = append(p.out, ',')
	}
	p.out = append(p.out, ' ')
}

// open begins an array, slice or map, and returns the text that ends it.
func (p *printer) open(v reflect.Value, opening, typeName string) (closing string) {
	if !p.goSyntax {
		p.write(opening)
		return "]"
	}
	p.write(typeName)
	if v.Kind() != reflect.Array && v.IsNil() {
		return "(nil)"
	}
	p.write("{")
	return "}"
}

func (p *printer) structure(v reflect.Value, verb rune) {
	if p.goSyntax {
		p.write(v.Type().String())
	}
	p.write("{")
	for i := range v.NumField() {
		p.separate(i)
		if p.fieldNames || p.goSyntax {
			p.write(v.Type().Field(i).Name)
			p.write(":")
		}
		p.part(v.Field(i), verb)
	}
	p.write("}")
}

func (p *printer) sequence(v reflect.Value, verb rune) {
	if suitsText(verb) && v.Type().Elem().Kind() == reflect.Uint8 {
		p.plain(bytesOf(v), verb)
		return
	}
	p.elements(v, v.Type().String(), verb)
}

func (p *printer) elements(v reflect.Value, typeName string, verb rune) {
	closing := p.open(v, "[", typeName)
	for i := range v.Len() {
		p.separate(i)
		p.part(v.Index(i), verb)
	}
	p.write(closing)
}

func bytesOf(v reflect.Value) []byte {
	if v.Kind() == reflect.Slice || v.CanAddr() {
		return v.Bytes()
	}
	content := make([]byte, v.Len())
	for i := range content {
		content[i] = byte(v.Index(i).Uint())
	}
	return content
}

func (p *printer) mapping(v reflect.Value, verb rune) {
	closing := p.open(v, "map[", v.Type().String())
	for i, e := range sortedEntries(v) {
		p.separate(i)
		p.part(e.key, verb)
		p.write(":")
		p.part(e.value, verb)
	}
	p.write(closing)
}

func (p *printer) address(v reflect.Value, verb rune) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Chan, reflect.Func, reflect.UnsafePointer, reflect.Map, reflect.Slice:
	default:
		p.wrongVerb(v, verb)
		return
	}
	address := v.Pointer()
	switch {
	case verb == 'v' && p.goSyntax:
		p.write("(" + v.Type().String() + ")(")
		if address == 0 {
			p.write("nil")
		} else {
			p.plain(address, 'v')
		}
		p.write(")")
	case verb == 'v' && address == 0:
		p.plain(nil, 'v')
	case verb == 'v' || verb == 'p':
		// An address has its 0x by default, and the sharp flag takes it away.
		p.sharp = !p.sharp
		p.plain(address, 'x')
		p.sharp = !p.sharp
	case verb == 'd' || verb == 'x' || verb == 'X' || verb == 'o' || verb == 'b':
		p.plain(address, verb)
	default:
		p.wrongVerb(v, verb)
	}
}
