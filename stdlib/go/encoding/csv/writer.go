package csv

import (
	"bufio"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Writer writes records through a buffer, so Flush must be called last. Set its fields before the
// first Write.
type Writer struct {
	Comma   rune // What separates fields.
	UseCRLF bool // Lines end in "\r\n", not "\n".

	sink *bufio.Writer
}

// NewWriter returns a Writer to w that separates fields by commas.
func NewWriter(w io.Writer) *Writer { return &Writer{Comma: ',', sink: bufio.NewWriter(w)} }

// Write writes one record, quoting the fields that need it.
func (w *Writer) Write(record []string) error {
	if !canDelimit(w.Comma) {
		return errDelimiter
	}
	comma := string(w.Comma)
	special := comma + "\"\r\n"
	fields := make([]string, len(record))
	for i, field := range record {
		// PostgreSQL reads a bare \. as the end of the data.
		first, _ := utf8.DecodeRuneInString(field)
		if strings.ContainsAny(field, special) || unicode.IsSpace(first) || field == `\.` {
			field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
		}
		fields[i] = field
	}
	line := strings.Join(fields, comma) + "\n"
	if w.UseCRLF {
		line = strings.ReplaceAll(strings.ReplaceAll(line, "\r", ""), "\n", "\r\n")
	}
	_, err := w.sink.WriteString(line)
	return err
}

// WriteAll writes the records and flushes.
func (w *Writer) WriteAll(records [][]string) (err error) {
	for i := 0; i < len(records) && err == nil; i++ {
		err = w.Write(records[i])
	}
	if err != nil {
		return err
	}
	return w.sink.Flush()
}

// Flush writes what is buffered. Error tells whether that failed.
func (w *Writer) Flush() { w.sink.Flush() }

// Error returns the failure of an earlier Write or Flush, if any.
func (w *Writer) Error() error {
	_, err := w.sink.WriteString("")
	return err
}
