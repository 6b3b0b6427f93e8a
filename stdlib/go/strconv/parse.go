package strconv

import "errors"

// ErrRange means that a number is too large for the type asked for.
var ErrRange error = errors.New("value out of range")

// ErrSyntax means that the text is not a value of the kind asked for.
var ErrSyntax error = errors.New("invalid syntax")

// A NumError is the error of every Parse function and of Atoi.
type NumError struct {
	Func string // Which function failed.
	Num  string // The text that it was given.
	Err  error  // Why: usually ErrRange or ErrSyntax.
}

// Error names the function, the text and the reason.
func (e *NumError) Error() string {
	return "strconv." + e.Func + ": parsing " + Quote(e.Num) + ": " + e.Err.Error()
}

// Unwrap returns the reason.
func (e *NumError) Unwrap() error { return e.Err }

// A verdict mirrors ParseVerdict in number_parsing.h.
type verdict int

const (
	parsed verdict = iota
	badSyntax
	outOfRange
	badBase
	badBitSize
)

func parseSigned(s string, base, bitSize int) (int64, verdict)
func parseUnsigned(s string, base, bitSize int) (uint64, verdict)

// parseFloatPrefix reads the number at the start of s, and tells how many bytes it took.
func parseFloatPrefix(s string, bitSize int) (value float64, length int, v verdict)

func (v verdict) failure(function, text string, base, bitSize int) error {
	failure := &NumError{Func: function, Num: text}
	switch v {
	case badSyntax:
		failure.Err = ErrSyntax
	case outOfRange:
		failure.Err = ErrRange
	case badBase:
		failure.Err = errors.New("invalid base " + Itoa(base))
	case badBitSize:
		failure.Err = errors.New("invalid bit size " + Itoa(bitSize))
	}
	return failure
}

// ParseBool reads 1, t, T, true, True and TRUE as true, and their opposites as false.
func ParseBool(str string) (bool, error) {
	switch str {
	case "true", "True", "TRUE", "t", "T", "1":
		return true, nil
	case "false", "False", "FALSE", "f", "F", "0":
		return false, nil
	}
	return false, &NumError{"ParseBool", str, ErrSyntax}
}

// Atoi reads a decimal int, which may have a sign.
func Atoi(s string) (int, error) {
	i, v := parseSigned(s, 10, IntSize)
	if v != parsed {
		return int(i), v.failure("Atoi", s, 10, IntSize)
	}
	return int(i), nil
}

// ParseInt reads an integer, with an optional sign, in a base from 2 to 36. Base 0 reads a
// Go literal, with its prefix and underscores. The result must fit in bitSize bits, where 0
// means an int; if it does not, the nearest value that fits comes with ErrRange.
func ParseInt(s string, base int, bitSize int) (i int64, err error) {
	i, v := parseSigned(s, base, bitSize)
	if v != parsed {
		return i, v.failure("ParseInt", s, base, bitSize)
	}
	return i, nil
}

// ParseUint is ParseInt for unsigned numbers, and allows no sign.
func ParseUint(s string, base int, bitSize int) (uint64, error) {
	i, v := parseUnsigned(s, base, bitSize)
	if v != parsed {
		return i, v.failure("ParseUint", s, base, bitSize)
	}
	return i, nil
}

// ParseFloat reads a decimal or hexadecimal number, "NaN", "Inf" or "Infinity", and rounds it
// to the nearest float of bitSize bits. Too large a number gives an infinity and ErrRange.
func ParseFloat(s string, bitSize int) (float64, error) {
	f, length, v := parseFloatPrefix(s, bitSize)
	if length != len(s) {
		f, v = 0, badSyntax
	}
	if v != parsed {
		return f, v.failure("ParseFloat", s, 0, bitSize)
	}
	return f, nil
}

// ParseComplex reads N, Ni or N±Ni, perhaps in parentheses, where each N is a number for
// ParseFloat. bitSize is 64 or 128.
func ParseComplex(s string, bitSize int) (complex128, error) {
	partSize := 64
	if bitSize == 64 {
		partSize = 32
	}
	body := s
	if last := len(s) - 1; last > 0 && s[0] == '(' && s[last] == ')' {
		body = s[1:last]
	}
	c, v := parseComplexParts(body, partSize)
	if v != parsed {
		return c, v.failure("ParseComplex", s, 0, bitSize)
	}
	return c, nil
}

func parseComplexParts(s string, partSize int) (complex128, verdict) {
	first, length, firstVerdict := parseFloatPrefix(s, partSize)
	rest := s[length:]
	switch {
	case firstVerdict == badSyntax:
		return 0, badSyntax
	case rest == "":
		return complex(first, 0), firstVerdict
	case rest == "i":
		return complex(0, first), firstVerdict
	case rest[0] != '+' && rest[0] != '-':
		return 0, badSyntax
	}
	// The plus joins the parts rather than signing the second, which may be NaN.
	if len(rest) > 1 && rest[0] == '+' && rest[1] != '+' {
		rest = rest[1:]
	}
	second, length, secondVerdict := parseFloatPrefix(rest, partSize)
	if secondVerdict == badSyntax || rest[length:] != "i" {
		return 0, badSyntax
	}
	return complex(first, second), max(firstVerdict, secondVerdict)
}
