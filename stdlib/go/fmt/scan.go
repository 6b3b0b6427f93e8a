package fmt

import (
	"bufio"
	"io"
	"os"
	"strings"
	"unicode/utf8"
)

// A Scanner reads its own value when it is an operand of a scanning function.
type Scanner interface {
	Scan(state ScanState, verb rune) error
}

// ScanState is the input as a Scanner sees it.
type ScanState interface {
	// ReadRune returns the next rune, or io.EOF at the end of the input or of the verb's width.
	ReadRune() (r rune, size int, err error)
	// UnreadRune puts back the rune last read.
	UnreadRune() error
	// SkipSpace passes over spaces, and over newlines where the scanning function does.
	SkipSpace()
	// Token returns the run of runes that f accepts, or up to a space if f is nil.
	// The bytes last only until the next call.
	Token(skipSpace bool, f func(rune) bool) (token []byte, err error)
	// Width returns the verb's width, and whether it had one.
	Width() (wid int, ok bool)
	// Read always fails; ReadRune is the way to read.
	Read(buf []byte) (n int, err error)
}

// Fscan reads values separated by spaces or newlines into what the operands point to.
// It returns how many it stored, and an error if that is not all of them.
func Fscan(r io.Reader, a ...any) (n int, err error) {
	if buffered, ok := r.(*bufio.Reader); ok {
		for n < len(a) && scanWord(buffered, a[n]) {
			n++
		}
		if n == len(a) {
			return n, nil
		}
	}
	s := newScanner(r)
	s.newlineIsSpace = true
	defer s.finish(&err)
	for ; n < len(a); n++ {
		s.operand(a[n], 'v')
	}
	return n, nil
}

// Fscanln is Fscan for one line, which must hold nothing more than the values.
func Fscanln(r io.Reader, a ...any) (n int, err error) {
	s := newScanner(r)
	s.newlineIsEnd = true
	defer s.finish(&err)
	for ; n < len(a); n++ {
		s.operand(a[n], 'v')
	}
	s.skipBlanks()
	if last := s.take(); last != '\n' && last != endOfInput {
		s.fail("expected newline")
	}
	return n, nil
}

// Fscanf matches the input against the format, storing a value for each verb. Newlines must
// match, a run of spaces matches any other, and every verb but %c skips the spaces before it.
func Fscanf(r io.Reader, format string, a ...any) (n int, err error) {
	s := newScanner(r)
	defer s.finish(&err)
	for format = s.matchText(format); format != ""; format = s.matchText(format) {
		width, rest := cutWidth(format[1:])
		verb, size := utf8.DecodeRuneInString(rest)
		if verb != 'c' {
			s.SkipSpace()
		}
		switch {
		case verb == '%':
			s.needInput()
			if !s.accept("%") {
				s.fail("missing literal %")
			}
		case n == len(a):
			s.fail("too few operands for format '%" + rest + "'")
		default:
			s.width, s.allowance = width, width
			s.operand(a[n], verb)
			s.width, s.allowance = unlimited, unlimited
			n++
		}
		format = rest[size:]
	}
	if n < len(a) {
		s.fail("too many operands")
	}
	return n, nil
}

// Scan is Fscan from standard input.
func Scan(a ...any) (n int, err error) { return Fscan(os.Stdin, a...) }

// Scanln is Fscanln from standard input.
func Scanln(a ...any) (n int, err error) { return Fscanln(os.Stdin, a...) }

// Scanf is Fscanf from standard input.
func Scanf(format string, a ...any) (n int, err error) { return Fscanf(os.Stdin, format, a...) }

// Sscan is Fscan from a string.
func Sscan(str string, a ...any) (n int, err error) { return Fscan(strings.NewReader(str), a...) }

// Sscanln is Fscanln from a string.
func Sscanln(str string, a ...any) (n int, err error) {
	return Fscanln(strings.NewReader(str), a...)
}

// Sscanf is Fscanf from a string.
func Sscanf(str string, format string, a ...any) (n int, err error) {
	return Fscanf(strings.NewReader(str), format, a...)
}

func cutWidth(format string) (width int, rest string) {
	for rest = format; rest != "" && '0' <= rest[0] && rest[0] <= '9'; rest = rest[1:] {
		width = min(width*10+int(rest[0]-'0'), unlimited)
	}
	if len(rest) == len(format) {
		return unlimited, rest
	}
	return width, rest
}

// matchText matches the format up to its next verb, and returns it from there.
func (s *scanner) matchText(format string) string {
	for start := len(format); format != ""; {
		wanted, size := utf8.DecodeRuneInString(format)
		switch {
		case isSpace(wanted):
			rest := strings.TrimLeftFunc(format, isSpace)
			s.matchSpaces(format[:len(format)-len(rest)])
			format = rest
			continue
		case format == "%":
			s.fail("missing verb: % at end of format string")
		case wanted == '%':
			// A percent sign straight after a verb is a verb itself, so spaces may precede it.
			if format[1] != '%' || len(format) == start && s.peek() != '%' && s.peek() != endOfInput {
				return format
			}
			size++
		}
		if next := s.peek(); next != wanted && next != endOfInput {
			s.fail("input does not match format")
		}
		s.mustTake()
		format = format[size:]
	}
	return ""
}

func (s *scanner) matchSpaces(spaces string) {
	newlines := strings.Count(spaces, "\n")
	for range newlines {
		s.skipBlanks()
		if next := s.take(); next != '\n' && next != endOfInput {
			s.fail("newline in format does not match input")
		}
	}
	if strings.HasSuffix(spaces, "\n") {
		return
	}
	if next := s.peek(); newlines == 0 && next != endOfInput {
		if next == '\n' {
			s.take()
			s.fail("newline in input does not match format")
		} else if !isSpace(next) {
			s.take()
			s.fail("expected space in input to match format")
		}
	}
	s.skipBlanks()
}
