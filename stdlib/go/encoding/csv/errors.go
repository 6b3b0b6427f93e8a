package csv

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// What a ParseError may wrap.
var (
	ErrBareQuote  = errors.New(`bare " in non-quoted-field`)
	ErrQuote      = errors.New(`extraneous or missing " in quoted-field`)
	ErrFieldCount = errors.New("wrong number of fields")

	// Deprecated: nothing returns it.
	ErrTrailingComma = errors.New("extra delimiter at end of line")
)

var errDelimiter = errors.New("csv: invalid field or comment delimiter")

func canDelimit(r rune) bool {
	return utf8.ValidRune(r) && !strings.ContainsRune("\x00\"\r\n\uFFFD", r)
}

// A ParseError says where input is malformed. Lines and columns count from 1, and columns in bytes.
type ParseError struct {
	StartLine int // Of the record.
	Line      int
	Column    int
	Err       error
}

// Error gives the position and the reason.
func (e *ParseError) Error() string {
	where := fmt.Sprintf("parse error on line %d, column %d", e.Line, e.Column)
	if e.Err == ErrFieldCount {
		where = fmt.Sprintf("record on line %d", e.Line)
	} else if e.StartLine != e.Line {
		where = fmt.Sprintf("record on line %d; %s", e.StartLine, where)
	}
	return fmt.Sprintf("%s: %v", where, e.Err)
}

// Unwrap returns Err.
func (e *ParseError) Unwrap() error { return e.Err }
