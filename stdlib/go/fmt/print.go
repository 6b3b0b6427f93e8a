// Package fmt prints and scans values under the control of verbs, such as %d and %s.
//
//	%v  any value; %+v names struct fields, %#v writes Go syntax, %T gives the type
//	%t  booleans
//	%d %b %o %O %x %X %c %q %U  integers
//	%e %E %f %F %g %G %x %X %b  floats and complex numbers
//	%s %q %x %X  strings and byte slices
//	%p  pointers
//	%w  an error for Errorf to wrap
//
// Between the percent sign and the verb may come flags (+ - # 0 and space), a width, a
// precision after a dot, and [n] to choose an operand. A star takes a number from the operands.
package fmt

import (
	"io"
	"os"
	"unsafe"
)

// A Stringer chooses the text that %v, %s, %q and %x show for it.
type Stringer interface {
	String() string
}

// A GoStringer chooses the text that %#v shows for it.
type GoStringer interface {
	GoString() string
}

// A Formatter takes over its own printing for every verb but %T and %p.
type Formatter interface {
	Format(f State, verb rune)
}

// An operand is plain if it has no method to print itself with, and is a boolean, number or
// string, or a slice, array, struct or map of plain values. These two natives do a whole call's
// work if every operand is plain and suits its verb. Otherwise they return nil, and a printer
// starts afresh.
func appendPlain(dst []byte, operands []any, line bool) []byte
func appendPlainf(dst []byte, format string, operands []any) []byte

// Append adds the operands to b as %v shows them, with a space between two that are not strings.
func Append(b []byte, a ...any) []byte {
	if done := appendPlain(b, a, false); done != nil {
		return done
	}
	return extend(b, new(printer).print(a))
}

// Appendln adds the operands to b as %v shows them, with spaces between and a newline after.
func Appendln(b []byte, a ...any) []byte {
	if done := appendPlain(b, a, true); done != nil {
		return done
	}
	return extend(b, new(printer).println(a))
}

// Appendf adds the format to b, with an operand in place of each verb.
func Appendf(b []byte, format string, a ...any) []byte {
	if done := appendPlainf(b, format, a); done != nil {
		return done
	}
	return extend(b, new(printer).printf(format, a))
}

// extend appends text, which nobody else holds, without copying it where possible.
func extend(b, text []byte) []byte {
	if b == nil {
		return text
	}
	return append(b, text...)
}

// freeze turns bytes that nobody else holds into a string.
func freeze(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// Sprint returns the text that Append would add.
func Sprint(a ...any) string { return freeze(Append(nil, a...)) }

// Sprintln returns the text that Appendln would add.
func Sprintln(a ...any) string { return freeze(Appendln(nil, a...)) }

// Sprintf returns the text that Appendf would add.
func Sprintf(format string, a ...any) string {
	text := appendPlainf(nil, format, a)
	if text == nil {
		text = new(printer).printf(format, a)
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// Fprint writes Sprint's text to w in one call, and returns that call's results.
func Fprint(w io.Writer, a ...any) (n int, err error) { return w.Write(Append(nil, a...)) }

// Fprintln writes Sprintln's text to w in one call, and returns that call's results.
func Fprintln(w io.Writer, a ...any) (n int, err error) { return w.Write(Appendln(nil, a...)) }

// Fprintf writes Sprintf's text to w in one call, and returns that call's results.
func Fprintf(w io.Writer, format string, a ...any) (n int, err error) {
	return w.Write(Appendf(nil, format, a...))
}

// Print is Fprint to standard output.
func Print(a ...any) (n int, err error) { return os.Stdout.Write(Append(nil, a...)) }

// Println is Fprintln to standard output.
func Println(a ...any) (n int, err error) { return os.Stdout.Write(Appendln(nil, a...)) }

// Printf is Fprintf to standard output.
func Printf(format string, a ...any) (n int, err error) {
	return os.Stdout.Write(Appendf(nil, format, a...))
}
