package json

import "bytes"

// A verdict is what checking some text found. It mirrors Verdict in json_reading.cpp.
type verdict struct {
	status    int
	offset    int // The end of the value, or the byte at fault.
	complaint string
}

// The statuses.
const (
	complete = iota
	incomplete
	invalid
)

func checkDocument(data []byte) verdict

// The first two of these take only valid text.
func appendCompact(dst, src []byte, escapeHTML bool) []byte
func appendIndented(dst, src []byte, prefix, indent string) []byte
func appendEscapingHTML(dst, src []byte) []byte

// check returns a *SyntaxError unless data is one JSON value.
func check(data []byte) error {
	v := checkDocument(data)
	if v.status == complete {
		return nil
	}
	return &SyntaxError{v.complaint, int64(min(v.offset+1, len(data)))}
}

// checkForCompacting is check without the offset, which Go does not count while it compacts.
func checkForCompacting(data []byte) error {
	if v := checkDocument(data); v.status != complete {
		return &SyntaxError{msg: v.complaint}
	}
	return nil
}

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return checkDocument(data).status == complete }

// Compact adds src to dst without the spaces between its tokens.
func Compact(dst *bytes.Buffer, src []byte) error {
	err := checkForCompacting(src)
	if err == nil {
		dst.Write(appendCompact(dst.AvailableBuffer(), src, false))
	}
	return err
}

// Indent adds src to dst with each element and member on a line of its own. Every line but the
// first starts with prefix and one indent for each level.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	err := check(src)
	if err == nil {
		dst.Write(appendIndented(dst.AvailableBuffer(), src, prefix, indent))
	}
	return err
}

// HTMLEscape adds src to dst with <, >, &, U+2028 and U+2029 escaped, so that it is safe in a
// script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Write(appendEscapingHTML(dst.AvailableBuffer(), src))
}
