package bytes

import (
	"internal/text"
	"math"
	"slices"
	"strings"
	"unicode"
)

// Clone returns a copy of b, or nil for nil.
func Clone(b []byte) []byte { return slices.Clone(b) }

// Runes decodes s.
func Runes(s []byte) []rune { return []rune(text.View(s)) }

// Join concatenates s into a new slice, with sep between each two.
func Join(s [][]byte, sep []byte) []byte

// Repeat concatenates count copies of b. It panics if count is negative or the length overflows.
func Repeat(b []byte, count int) []byte {
	if count < 0 {
		panic("bytes: negative Repeat count")
	}
	if count > 0 && len(b) > math.MaxInt/count {
		panic("bytes: Repeat output length overflow")
	}
	repeated := make([]byte, len(b)*count)
	text.Tile(repeated, text.View(b))
	return repeated
}

// Replace returns a copy of s in which new replaces the first n occurrences of old, or all if n is
// negative.
func Replace(s, old, new []byte, n int) []byte {
	return []byte(strings.Replace(text.View(s), text.View(old), text.View(new), n))
}

// ReplaceAll returns a copy of s in which new replaces every occurrence of old.
func ReplaceAll(s, old, new []byte) []byte { return Replace(s, old, new, -1) }

// ToValidUTF8 returns a copy of s in which replacement stands for each run of malformed bytes.
func ToValidUTF8(s, replacement []byte) []byte {
	return []byte(strings.ToValidUTF8(text.View(s), text.View(replacement)))
}

// Map returns what mapping makes of each rune of s, leaving out the negative results.
func Map(mapping func(r rune) rune, s []byte) []byte {
	return []byte(strings.Map(mapping, text.View(s)))
}

// ToUpper returns a copy of s in upper case.
func ToUpper(s []byte) []byte { return []byte(strings.ToUpper(text.View(s))) }

// ToLower returns a copy of s in lower case.
func ToLower(s []byte) []byte { return []byte(strings.ToLower(text.View(s))) }

// ToTitle returns a copy of s with every letter in title case.
func ToTitle(s []byte) []byte { return []byte(strings.ToTitle(text.View(s))) }

// ToUpperSpecial is ToUpper with the exceptions of a language.
func ToUpperSpecial(c unicode.SpecialCase, s []byte) []byte { return Map(c.ToUpper, s) }

// ToLowerSpecial is ToLower with the exceptions of a language.
func ToLowerSpecial(c unicode.SpecialCase, s []byte) []byte { return Map(c.ToLower, s) }

// ToTitleSpecial is ToTitle with the exceptions of a language.
func ToTitleSpecial(c unicode.SpecialCase, s []byte) []byte { return Map(c.ToTitle, s) }

// Title returns a copy of s with the first letter of each word in title case.
//
// Deprecated: it takes punctuation outside ASCII for part of a word.
func Title(s []byte) []byte { return []byte(strings.Title(text.View(s))) }
