// Package strings searches, splits and rewrites UTF-8 text.
package strings

import "unicode/utf8"

// Compare returns -1, 0 or +1 as a sorts before, with or after b, byte by byte.
func Compare(a, b string) int

// EqualFold reports whether s and t differ at most by the case of their letters.
func EqualFold(s, t string) bool

// HasPrefix reports whether s starts with prefix.
func HasPrefix(s, prefix string) bool

// HasSuffix reports whether s ends with suffix.
func HasSuffix(s, suffix string) bool

// Contains reports whether substr occurs in s.
func Contains(s, substr string) bool

// ContainsAny reports whether any rune of chars occurs in s.
func ContainsAny(s, chars string) bool

// ContainsRune reports whether r occurs in s.
func ContainsRune(s string, r rune) bool

// ContainsFunc reports whether f accepts any rune of s.
func ContainsFunc(s string, f func(rune) bool) bool { return IndexFunc(s, f) >= 0 }

// Count counts the occurrences of substr in s that do not overlap. The empty string occurs at both
// ends and between all runes.
func Count(s, substr string) int

// Index returns the offset of the first substr in s, or -1.
func Index(s, substr string) int

// IndexByte returns the offset of the first c in s, or -1.
func IndexByte(s string, c byte) int

// IndexRune returns the offset of the first r in s, or -1. Malformed bytes count as RuneError.
func IndexRune(s string, r rune) int

// IndexAny returns the offset of the first rune of s that is in chars, or -1.
func IndexAny(s, chars string) int

// IndexFunc returns the offset of the first rune of s that f accepts, or -1.
func IndexFunc(s string, f func(rune) bool) int {
	for offset, r := range s {
		if f(r) {
			return offset
		}
	}
	return -1
}

// LastIndex returns the offset of the last substr in s, or -1.
func LastIndex(s, substr string) int

// LastIndexByte returns the offset of the last c in s, or -1.
func LastIndexByte(s string, c byte) int

// LastIndexAny returns the offset of the last rune of s that is in chars, or -1.
func LastIndexAny(s, chars string) int

// LastIndexFunc returns the offset of the last rune of s that f accepts, or -1.
func LastIndexFunc(s string, f func(rune) bool) int {
	for s != "" {
		r, width := utf8.DecodeLastRuneInString(s)
		if s = s[:len(s)-width]; f(r) {
			return len(s)
		}
	}
	return -1
}
