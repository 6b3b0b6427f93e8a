package bytes

import (
	"internal/text"
	"strings"
)

// TrimSpace drops the white space from both ends of s.
func TrimSpace(s []byte) []byte

// Trim drops the runes that are in cutset from both ends of s.
func Trim(s []byte, cutset string) []byte { return TrimLeft(TrimRight(s, cutset), cutset) }

// TrimLeft drops the runes that are in cutset from the start of s.
func TrimLeft(s []byte, cutset string) []byte {
	return tail(s, strings.TrimLeft(text.View(s), cutset))
}

// TrimRight drops the runes that are in cutset from the end of s.
func TrimRight(s []byte, cutset string) []byte {
	return s[:len(strings.TrimRight(text.View(s), cutset))]
}

// TrimFunc drops the runes that f accepts from both ends of s.
func TrimFunc(s []byte, f func(r rune) bool) []byte { return TrimRightFunc(TrimLeftFunc(s, f), f) }

// TrimLeftFunc drops the runes that f accepts from the start of s.
func TrimLeftFunc(s []byte, f func(r rune) bool) []byte {
	return tail(s, strings.TrimLeftFunc(text.View(s), f))
}

// TrimRightFunc drops the runes that f accepts from the end of s.
func TrimRightFunc(s []byte, f func(r rune) bool) []byte {
	return s[:len(strings.TrimRightFunc(text.View(s), f))]
}

// tail returns the end of s that kept is a view of, or nil if nothing was kept.
func tail(s []byte, kept string) []byte {
	if kept == "" {
		return nil
	}
	return s[len(s)-len(kept):]
}

// TrimPrefix drops prefix from the start of s, if it is there.
func TrimPrefix(s, prefix []byte) []byte

// TrimSuffix drops suffix from the end of s, if it is there.
func TrimSuffix(s, suffix []byte) []byte

// CutPrefix is TrimPrefix that also reports whether the prefix was there.
func CutPrefix(s, prefix []byte) (after []byte, found bool)

// CutSuffix is TrimSuffix that also reports whether the suffix was there.
func CutSuffix(s, suffix []byte) (before []byte, found bool)
