package strings

import (
	"internal/text"
	"math"
	"unicode"
	"unicode/utf8"
)

// Clone returns a copy of s that shares no memory with it.
func Clone(s string) string { return string(text.Bytes(s)) }

// Join concatenates elems, with sep between each two.
func Join(elems []string, sep string) string

// Repeat concatenates count copies of s. It panics if count is negative or the length overflows.
func Repeat(s string, count int) string {
	if count < 0 {
		panic("strings: negative Repeat count")
	}
	if count > 0 && len(s) > math.MaxInt/count {
		panic("strings: Repeat output length overflow")
	}
	repeated := make([]byte, len(s)*count)
	text.Tile(repeated, s)
	return text.View(repeated)
}

// Replace replaces the first n occurrences of old in s by new, or all if n is negative. An empty
// old occurs at both ends and between all runes.
func Replace(s, old, new string, n int) string

// ReplaceAll replaces every occurrence of old in s by new.
func ReplaceAll(s, old, new string) string { return Replace(s, old, new, -1) }

// ToValidUTF8 replaces each run of malformed bytes in s by replacement.
func ToValidUTF8(s, replacement string) string

// Map replaces each rune of s by what mapping returns for it, and drops it if that is negative.
func Map(mapping func(rune) rune, s string) string {
	mapped := make([]byte, 0, len(s))
	for _, r := range s {
		if r = mapping(r); r >= utf8.RuneSelf {
			mapped = utf8.AppendRune(mapped, r)
		} else if r >= 0 {
			mapped = append(mapped, byte(r))
		}
	}
	return text.View(mapped)
}

// ToUpper maps every letter of s to upper case.
func ToUpper(s string) string

// ToLower maps every letter of s to lower case.
func ToLower(s string) string

// ToTitle maps every letter of s to title case.
func ToTitle(s string) string

// ToUpperSpecial is ToUpper with the exceptions of a language.
func ToUpperSpecial(c unicode.SpecialCase, s string) string { return Map(c.ToUpper, s) }

// ToLowerSpecial is ToLower with the exceptions of a language.
func ToLowerSpecial(c unicode.SpecialCase, s string) string { return Map(c.ToLower, s) }

// ToTitleSpecial is ToTitle with the exceptions of a language.
func ToTitleSpecial(c unicode.SpecialCase, s string) string { return Map(c.ToTitle, s) }

// Title maps the first letter of each word of s to title case.
//
// Deprecated: it takes punctuation outside ASCII for part of a word.
func Title(s string) string {
	inWord := false
	return Map(func(r rune) rune {
		first := !inWord
		if r < utf8.RuneSelf {
			inWord = r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
		} else {
			inWord = !unicode.IsSpace(r)
		}
		if first {
			return unicode.ToTitle(r)
		}
		return r
	}, s)
}
