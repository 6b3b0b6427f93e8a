package strings

import "unicode/utf8"

// TrimSpace drops the white space from both ends of s.
func TrimSpace(s string) string

// Trim drops the runes that are in cutset from both ends of s.
func Trim(s, cutset string) string

// TrimLeft drops the runes that are in cutset from the start of s.
func TrimLeft(s, cutset string) string

// TrimRight drops the runes that are in cutset from the end of s.
func TrimRight(s, cutset string) string

// TrimFunc drops the runes that f accepts from both ends of s.
func TrimFunc(s string, f func(rune) bool) string { return TrimRightFunc(TrimLeftFunc(s, f), f) }

// TrimLeftFunc drops the runes that f accepts from the start of s.
func TrimLeftFunc(s string, f func(rune) bool) string {
	for offset, r := range s {
		if !f(r) {
			return s[offset:]
		}
	}
	return ""
}

// TrimRightFunc drops the runes that f accepts from the end of s.
func TrimRightFunc(s string, f func(rune) bool) string {
	for s != "" {
		r, width := utf8.DecodeLastRuneInString(s)
		if !f(r) {
			break
		}
		s = s[:len(s)-width]
	}
	return s
}

// TrimPrefix drops prefix from the start of s, if it is there.
func TrimPrefix(s, prefix string) string

// TrimSuffix drops suffix from the end of s, if it is there.
func TrimSuffix(s, suffix string) string

// CutPrefix is TrimPrefix that also reports whether the prefix was there.
func CutPrefix(s, prefix string) (after string, found bool)

// CutSuffix is TrimSuffix that also reports whether the suffix was there.
func CutSuffix(s, suffix string) (before string, found bool)
