package strings

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Cut returns the text on each side of the first sep in s. Without one, it returns s, "", false.
func Cut(s, sep string) (before, after string, found bool)

// Split returns the pieces of s that lie between occurrences of sep. An empty sep splits s into
// its runes.
func Split(s, sep string) []string { return split(s, sep, false, -1) }

// SplitN is Split into at most n pieces, the last holding the rest. A negative n sets no limit,
// and zero gives nil.
func SplitN(s, sep string, n int) []string { return split(s, sep, false, n) }

// SplitAfter is Split with each sep left at the end of its piece.
func SplitAfter(s, sep string) []string { return split(s, sep, true, -1) }

// SplitAfterN is SplitN with each sep left at the end of its piece.
func SplitAfterN(s, sep string, n int) []string { return split(s, sep, true, n) }

func split(s, sep string, keepSeparators bool, limit int) []string

// Fields returns the words of s: the runs of runes that are not white space.
func Fields(s string) []string

// FieldsFunc returns the runs of runes in s that f rejects.
func FieldsFunc(s string, f func(rune) bool) []string {
	fields := []string{}
	for field, rest := nextField(s, f); field != ""; field, rest = nextField(rest, f) {
		fields = append(fields, field)
	}
	return fields
}

// nextField asks isSeparator about each rune once, as it may keep state such as "inside quotes".
// So rest starts after the separator that ended the field.
func nextField(s string, isSeparator func(rune) bool) (field, rest string) {
	start := -1
	for offset, r := range s {
		if !isSeparator(r) {
			if start < 0 {
				start = offset
			}
		} else if start >= 0 {
			_, width := utf8.DecodeRuneInString(s[offset:])
			return s[start:offset], s[offset+width:]
		}
	}
	if start < 0 {
		return "", ""
	}
	return s[start:], ""
}

// FieldsSeq yields what Fields returns, one at a time.
func FieldsSeq(s string) iter.Seq[string] { return FieldsFuncSeq(s, unicode.IsSpace) }

// FieldsFuncSeq yields what FieldsFunc returns, one at a time.
func FieldsFuncSeq(s string, f func(rune) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		field, rest := nextField(s, f)
		for field != "" && yield(field) {
			field, rest = nextField(rest, f)
		}
	}
}

// SplitSeq yields what Split returns, one at a time. The sequence can be used once.
func SplitSeq(s, sep string) iter.Seq[string] { return pieces(s, sep, 0) }

// SplitAfterSeq yields what SplitAfter returns, one at a time. The sequence can be used once.
func SplitAfterSeq(s, sep string) iter.Seq[string] { return pieces(s, sep, len(sep)) }

// pieces yields the pieces of s, each with the first kept bytes of the separator after it.
func pieces(s, sep string, kept int) iter.Seq[string] {
	if sep == "" {
		return chunks(s, func(rest string) int {
			_, width := utf8.DecodeRuneInString(rest)
			return width
		})
	}
	return func(yield func(string) bool) {
		for end := Index(s, sep); end >= 0; end = Index(s, sep) {
			if !yield(s[:end+kept]) {
				return
			}
			s = s[end+len(sep):]
		}
		yield(s)
	}
}

// Lines yields the lines of s, each with its newline if it has one. The sequence can be used once.
func Lines(s string) iter.Seq[string] {
	return chunks(s, func(rest string) int {
		if newline := IndexByte(rest, '\n'); newline >= 0 {
			return newline + 1
		}
		return len(rest)
	})
}

// chunks uses s up from the front, asking measure for the length of each chunk.
func chunks(s string, measure func(rest string) int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			chunk := s[:measure(s)]
			if s = s[len(chunk):]; !yield(chunk) {
				return
			}
		}
	}
}
