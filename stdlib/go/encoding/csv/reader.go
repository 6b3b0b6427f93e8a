// Package csv reads and writes comma-separated values, as RFC 4180 describes them.
package csv

import (
	"bufio"
	"io"
	"strings"
	"unicode"
)

// A Reader reads records. It skips empty lines, and reads "\r\n" as "\n". Set its fields before
// the first Read.
type Reader struct {
	Comma   rune // What separates fields.
	Comment rune // If not zero, lines that start with it are skipped.

	// FieldsPerRecord is how many fields each record must have. Zero takes the number from the first
	// record, and a negative value allows any.
	FieldsPerRecord int

	LazyQuotes       bool // A quote that neither opens nor closes a field is taken as text.
	TrimLeadingSpace bool // White space at the start of a field is dropped.
	ReuseRecord      bool // Read may overwrite the slice that it returned before.

	// Deprecated: it has no effect.
	TrailingComma bool

	source   *bufio.Reader
	offset   int64
	failure  error  // Of the source, while reading this record.
	line     string // With "\n" for its ending, if it has one.
	rest     string // The part of line that is not parsed yet.
	number   int    // Of line.
	starts   []position
	previous []string
}

type position struct{ line, column int }

// NewReader returns a Reader of r that separates fields by commas.
func NewReader(r io.Reader) *Reader { return &Reader{Comma: ',', source: bufio.NewReader(r)} }

// InputOffset returns how many bytes of input the records so far have taken.
func (r *Reader) InputOffset() int64 { return r.offset }

// FieldPos returns where a field of the latest record starts. It panics if there is no such field.
func (r *Reader) FieldPos(field int) (line, column int) {
	if uint(field) >= uint(len(r.starts)) {
		panic("out of range index passed to FieldPos")
	}
	return r.starts[field].line, r.starts[field].column
}

// Read returns the next record, or io.EOF. With a ParseError come the fields before the mistake.
func (r *Reader) Read() (record []string, err error) {
	if !r.ReuseRecord {
		return r.read(nil)
	}
	r.previous, err = r.read(r.previous[:0])
	return r.previous, err
}

// ReadAll returns all the remaining records. Reaching the end is not an error.
func (r *Reader) ReadAll() (records [][]string, err error) {
	record, err := r.read(nil)
	for ; err == nil; record, err = r.read(nil) {
		records = append(records, record)
	}
	if err != io.EOF {
		return nil, err
	}
	return records, nil
}

func (r *Reader) read(record []string) ([]string, error) {
	if !canDelimit(r.Comma) || r.Comment == r.Comma || r.Comment != 0 && !canDelimit(r.Comment) {
		return nil, errDelimiter
	}
	if !r.findRecord() {
		return nil, io.EOF
	}
	first := r.number
	record, mistake := r.readFields(record)
	if r.FieldsPerRecord == 0 {
		r.FieldsPerRecord = len(record)
	}
	switch {
	case mistake != nil:
		mistake.StartLine = first
		return record, mistake
	case r.failure == nil && r.FieldsPerRecord > 0 && len(record) != r.FieldsPerRecord:
		return record, &ParseError{first, first, 1, ErrFieldCount}
	}
	return record, r.failure
}

// findRecord moves to the next line that is neither empty nor a comment, and reports whether there
// is one. A failure of the source counts as one, so that it is reported.
func (r *Reader) findRecord() bool {
	for r.nextLine() {
		isComment := r.Comment != 0 && strings.HasPrefix(r.line, string(r.Comment))
		if r.failure != nil || r.line != "\n" && !isComment {
			return true
		}
	}
	return r.failure != nil
}

// nextLine reports whether there is another line. If not, the position stays at the end of the last.
func (r *Reader) nextLine() bool {
	line, err := r.source.ReadString('\n')
	r.offset += int64(len(line))
	if r.failure = err; err == io.EOF {
		line, r.failure = strings.TrimSuffix(line, "\r"), nil
	} else if text, found := strings.CutSuffix(line, "\r\n"); found {
		line = text + "\n"
	}
	if r.rest = line; line != "" {
		r.line = line
		r.number++
	}
	return line != ""
}

func (r *Reader) column() int { return len(r.line) - len(r.rest) + 1 }

func (r *Reader) mistake(column int, reason error) *ParseError {
	return &ParseError{Line: r.number, Column: column, Err: reason}
}

// skip moves past prefix if it comes next.
func (r *Reader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *Reader) readFields(record []string) ([]string, *ParseError) {
	comma := string(r.Comma)
	r.starts = r.starts[:0]
	for more := true; more; more = r.skip(comma) {
		if r.TrimLeadingSpace {
			r.rest = strings.TrimLeftFunc(r.rest, isBlank)
		}
		start := position{r.number, r.column()}
		field, mistake := r.readField(comma)
		if mistake != nil {
			return record, mistake
		}
		record, r.starts = append(record, field), append(r.starts, start)
	}
	return record, nil
}

func isBlank(r rune) bool { return r != '\n' && unicode.IsSpace(r) }

// readField stops before the comma or the line ending that follows the field.
func (r *Reader) readField(comma string) (string, *ParseError) {
	if r.skip(`"`) {
		return r.readQuoted(comma)
	}
	field, _, _ := strings.Cut(strings.TrimSuffix(r.rest, "\n"), comma)
	if quote := strings.IndexByte(field, '"'); quote >= 0 && !r.LazyQuotes {
		return "", r.mistake(r.column()+quote, ErrBareQuote)
	}
	r.rest = r.rest[len(field):]
	return field, nil
}

func (r *Reader) readQuoted(comma string) (string, *ParseError) {
	var field strings.Builder
	for {
		text, rest, atQuote := strings.Cut(r.rest, `"`)
		field.WriteString(text)
		switch r.rest = rest; {
		case !atQuote && r.failure == nil && r.nextLine():
		case !atQuote && r.failure == nil && !r.LazyQuotes:
			return "", r.mistake(r.column(), ErrQuote)
		case rest == "", rest == "\n", strings.HasPrefix(rest, comma):
			return field.String(), nil
		case r.skip(`"`), r.LazyQuotes:
			field.WriteByte('"')
		default:
			return "", r.mistake(r.column()-1, ErrQuote)
		}
	}
}
