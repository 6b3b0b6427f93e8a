package fmt

import (
	"bufio"
	"internal/text"
	"strconv"
	"unicode/utf8"
	"unsafe"
)

// scanWord is a short cut for programs that read many values through a bufio.Reader. If the next
// word is in the buffer and is exactly one value, it takes it as a scanner would. Otherwise it
// reads nothing and returns false.
func scanWord(source *bufio.Reader, target any) bool {
	window, _ := source.Peek(source.Buffered())
	start, end, next := text.FirstWord(window)
	if next == end {
		return false
	}
	word := unsafe.String(&window[start], end-start)
	switch target := target.(type) {
	case *int:
		if !storeInteger(target, word) {
			return false
		}
	case *int64:
		if !storeInteger(target, word) {
			return false
		}
	case *float64:
		// A scanner stops inside the word "Infinity".
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || word[len(word)-1] > '9' {
			return false
		}
		*target = value
	case *string:
		// A scanner replaces the bytes that are not UTF-8.
		if !utf8.ValidString(word) {
			return false
		}
		*target = string(window[start:end])
	default:
		return false
	}
	source.Discard(end)
	return true
}

func storeInteger[T int | int64](target *T, word string) bool {
	value, err := strconv.ParseInt(word, 0, 64)
	if err == nil {
		*target = T(value)
	}
	return err == nil
}
