package fmt

import "internal/descriptor"

// options are the flags, width and precision of one verb. They mirror Options in fmt_scalar.h.
type options struct {
	width, precision                int
	hasWidth, hasPrecision          bool
	plus, minus, sharp, space, zero bool
	fieldNames, goSyntax            bool // What plus and sharp turn into for %v.
}

// A cursor is a position in a format and its operands. It mirrors Cursor in fmt_format.h.
type cursor struct {
	offset    int // In the format.
	next      int // The operand that the next verb takes.
	verb      rune
	reordered bool // Some verb chose its operand, so unused ones are no mistake.
}

// A printer prints the operands that are not plain: it calls their methods and walks their
// parts. Natives parse the format and lay out each scalar.
//
// A package is loaded only when a function that names it is compiled. Nothing in this file names
// reflect, so a program that prints only plain operands, errors and Stringers starts sooner.
type printer struct {
	out []byte
	options
	at cursor

	complaining bool // Reporting a wrong verb, when methods are not called.
	recovering  bool // Reporting a method's panic.
	mayWrap     bool
	wrapped     []int // The operands of %w verbs.
}

// advance prints up to the next operand that needs a printer. If it finds one, that is
// operands[at.next-1], and at.verb and o say how to print it.
func advance(dst []byte, format string, operands []any, at *cursor, o *options) ([]byte, bool)

// appendOperand prints a plain operand, or returns false if it is not one or the verb does not
// suit it.
func appendOperand(dst []byte, operand any, verb rune, o *options) ([]byte, bool)

func (p *printer) write(s string) { p.out = append(p.out, s...) }

func (p *printer) plain(operand any, verb rune) (ok bool) {
	p.out, ok = appendOperand(p.out, operand, verb, &p.options)
	return ok
}

//go:noinline
func (p *printer) print(operands []any) []byte {
	afterString := true
	for _, operand := range operands {
		isString := operand != nil && descriptor.Of(operand).Kind == descriptor.String
		if !isString && !afterString {
			p.write(" ")
		}
		p.operand(operand, 'v')
		afterString = isString
	}
	return p.out
}

//go:noinline
func (p *printer) println(operands []any) []byte {
	for i, operand := range operands {
		if i > 0 {
			p.write(" ")
		}
		p.operand(operand, 'v')
	}
	return append(p.out, '\n')
}

//go:noinline
func (p *printer) printf(format string, operands []any) []byte {
	for {
		var found bool
		if p.out, found = advance(p.out, format, operands, &p.at, &p.options); !found {
			break
		}
		if p.at.verb == 'w' {
			p.wrapped = append(p.wrapped, p.at.next-1)
		}
		p.elaborate(operands[p.at.next-1], p.at.verb)
	}
	if p.at.next < len(operands) && !p.at.reordered {
		p.unusedOperands(operands[p.at.next:])
	}
	return p.out
}

func (p *printer) operand(operand any, verb rune) {
	if !p.plain(operand, verb) {
		p.elaborate(operand, verb)
	}
}

// elaborate prints an operand that is not plain.
func (p *printer) elaborate(operand any, verb rune) {
	// A reflect.Value prints what it holds rather than what its String method returns.
	_, mayBeReflected := operand.(interface{ CanInterface() bool })
	if verb == 'p' || verb == 'w' && !p.wraps(operand) || mayBeReflected || !p.method(operand, verb) {
		p.reflected(operand, verb)
	}
}

func (p *printer) wraps(operand any) bool {
	_, isError := operand.(error)
	return isError && p.mayWrap
}

// method lets an operand print itself, and reports whether it has.
func (p *printer) method(operand any, verb rune) bool {
	if p.complaining {
		return false
	}
	if verb == 'w' {
		verb = 'v'
	}
	if _, ok := operand.(Formatter); ok {
		p.call(operand, "Format", verb)
		return true
	}
	if p.goSyntax {
		_, ok := operand.(GoStringer)
		if ok {
			p.call(operand, "GoString", verb)
		}
		return ok
	}
	if verb != 'v' && !suitsText(verb) {
		return false
	}
	switch operand.(type) {
	case error:
		p.call(operand, "Error", verb)
	case Stringer:
		p.call(operand, "String", verb)
	default:
		return false
	}
	return true
}

func suitsText(verb rune) bool { return verb == 's' || verb == 'q' || verb == 'x' || verb == 'X' }

func (p *printer) call(operand any, method string, verb rune) {
	defer func() {
		if reason := recover(); reason != nil {
			p.methodPanicked(operand, method, verb, reason)
		}
	}()
	switch method {
	case "Error":
		p.plain(operand.(error).Error(), verb)
	case "String":
		p.plain(operand.(Stringer).String(), verb)
	case "GoString":
		p.plain(operand.(GoStringer).GoString(), 's')
	case "Format":
		operand.(Formatter).Format(p, verb)
	}
}
