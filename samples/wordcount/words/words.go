// Package words finds the words in a text.
package words

import (
	"iter"
	"strings"
	"unicode"
)

// In yields each run of letters in text, in lower case.
func In(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r)
	})
}
