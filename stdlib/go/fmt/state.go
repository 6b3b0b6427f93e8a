package fmt

import "strconv"

// State is what a Formatter prints to, and tells it the options that came with the verb.
type State interface {
	// Write adds to the output.
	Write(b []byte) (n int, err error)
	// Width returns the width, and whether there was one.
	Width() (wid int, ok bool)
	// Precision returns the precision, and whether there was one.
	Precision() (prec int, ok bool)
	// Flag reports whether the flag character c was given.
	Flag(c int) bool
}

func (p *printer) Write(b []byte) (int, error) {
	p.out = append(p.out, b...)
	return len(b), nil
}

func (p *printer) WriteString(s string) (int, error) {
	p.write(s)
	return len(s), nil
}

func (p *printer) Width() (int, bool)     { return p.width, p.hasWidth }
func (p *printer) Precision() (int, bool) { return p.precision, p.hasPrecision }

func (p *printer) Flag(c int) bool {
	return c == '+' && (p.plus || p.fieldNames) || c == '#' && (p.sharp || p.goSyntax) ||
		c == '-' && p.minus || c == '0' && p.zero || c == ' ' && p.space
}

// FormatString rebuilds the directive, such as "%-8.2f", that a Formatter was called for.
func FormatString(state State, verb rune) string {
	text := "%"
	for _, flag := range " +-#0" {
		if state.Flag(int(flag)) {
			text += string(flag)
		}
	}
	if width, ok := state.Width(); ok {
		text += strconv.Itoa(width)
	}
	if precision, ok := state.Precision(); ok {
		text += "." + strconv.Itoa(precision)
	}
	return text + string(verb)
}
