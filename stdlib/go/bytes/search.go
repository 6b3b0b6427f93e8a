// Package bytes does for byte slices what package strings does for strings.
//
// Searches share their natives with package strings. Most other functions view their arguments as
// strings and pass them on to it.
package bytes

import (
	"internal/text"
	"strings"
)

// Equal reports whether a and b hold the same bytes. Nil equals empty.
func Equal(a, b []byte) bool

// Compare returns -1, 0 or +1 as a sorts before, with or after b.
func Compare(a, b []byte) int

// EqualFold reports whether s and t differ at most by the case of their letters.
func EqualFold(s, t []byte) bool

// HasPrefix reports whether s starts with prefix.
func HasPrefix(s, prefix []byte) bool

// HasSuffix reports whether s ends with suffix.
func HasSuffix(s, suffix []byte) bool

// Contains reports whether subslice occurs in b.
func Contains(b, subslice []byte) bool

// ContainsAny reports whether any rune of chars occurs in b.
func ContainsAny(b []byte, chars string) bool

// ContainsRune reports whether r occurs in b.
func ContainsRune(b []byte, r rune) bool

// ContainsFunc reports whether f accepts any rune of b.
func ContainsFunc(b []byte, f func(rune) bool) bool { return IndexFunc(b, f) >= 0 }

// Count counts the occurrences of sep in s, as strings.Count does.
func Count(s, sep []byte) int

// Index returns the offset of the first sep in s, or -1.
func Index(s, sep []byte) int

// IndexByte returns the offset of the first c in b, or -1.
func IndexByte(b []byte, c byte) int

// IndexRune returns the offset of the first r in s, or -1. Malformed bytes count as RuneError.
func IndexRune(s []byte, r rune) int

// IndexAny returns the offset of the first rune of s that is in chars, or -1.
func IndexAny(s []byte, chars string) int

// IndexFunc returns the offset of the first rune of s that f accepts, or -1.
func IndexFunc(s []byte, f func(r rune) bool) int { return strings.IndexFunc(text.View(s), f) }

// LastIndex returns the offset of the last sep in s, or -1.
func LastIndex(s, sep []byte) int

// LastIndexByte returns the offset of the last c in s, or -1.
func LastIndexByte(s []byte, c byte) int

// LastIndexAny returns the offset of the last rune of s that is in chars, or -1.
func LastIndexAny(s []byte, chars string) int

// LastIndexFunc returns the offset of the last rune of s that f accepts, or -1.
func LastIndexFunc(s []byte, f func(r rune) bool) int {
	return strings.LastIndexFunc(text.View(s), f)
}
