package bufio

import (
	"bytes"
	"internal/text"
	"unicode/utf8"
)

// ScanBytes is a SplitFunc that makes a token of each byte.
func ScanBytes(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if len(data) > 0 {
		advance, token = 1, data[:1]
	}
	return
}

// ScanRunes is a SplitFunc that makes a token of each rune. A malformed byte gives U+FFFD.
func ScanRunes(data []byte, atEOF bool) (advance int, token []byte, err error) {
	r, width := utf8.DecodeRune(data)
	switch {
	case r != utf8.RuneError:
		return width, data[:width], nil
	case width == 0, !atEOF && !utf8.FullRune(data):
		return 0, nil, nil
	}
	return width, utf8.AppendRune(nil, r), nil
}

// ScanLines is a SplitFunc that makes a token of each line, without its "\n" or "\r\n". The last
// line needs no ending.
func ScanLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	length := bytes.IndexByte(data, '\n')
	switch {
	case length >= 0:
		advance = length + 1
	case atEOF && len(data) > 0:
		advance, length = len(data), len(data)
	default:
		return 0, nil, nil
	}
	if length > 0 && data[length-1] == '\r' {
		length--
	}
	return advance, data[:length], nil
}

// ScanWords is a SplitFunc that makes a token of each run of runes that are not white space.
func ScanWords(data []byte, atEOF bool) (advance int, token []byte, err error) {
	start, end, next := text.FirstWord(data)
	if next > end || atEOF && end > start {
		return next, data[start:end], nil
	}
	return start, nil, nil
}
