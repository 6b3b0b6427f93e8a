// Package utf16 converts between runes and UTF-16 code units.
package utf16

import "unicode/utf8"

// A rune from firstPaired up is split into two halves of halfBits bits, the upper one added to
// firstHigh and the lower one to firstLow.
const (
	halfBits    = 10
	halfSize    = 1 << halfBits
	firstHigh   = 0xD800
	firstLow    = firstHigh + halfSize
	firstPaired = 0x10000
)

// IsSurrogate reports whether r is reserved for one half of a pair.
func IsSurrogate(r rune) bool { return uint32(r-firstHigh) < 2*halfSize }

// RuneLen returns how many code units encode r, or -1 if it has no encoding.
func RuneLen(r rune) int {
	if !utf8.ValidRune(r) {
		return -1
	}
	if r < firstPaired {
		return 1
	}
	return 2
}

// DecodeRune joins a surrogate pair. Anything else gives U+FFFD.
func DecodeRune(r1, r2 rune) rune {
	high, low := uint32(r1-firstHigh), uint32(r2-firstLow)
	if high >= halfSize || low >= halfSize {
		return utf8.RuneError
	}
	return firstPaired + rune(high*halfSize+low)
}

// EncodeRune splits r into a surrogate pair, or gives U+FFFD twice if it does not take one.
func EncodeRune(r rune) (r1, r2 rune) {
	if RuneLen(r) != 2 {
		return utf8.RuneError, utf8.RuneError
	}
	offset := r - firstPaired
	return firstHigh + offset/halfSize, firstLow + offset%halfSize
}

// AppendRune appends the code units of r to a, or U+FFFD if it has none.
func AppendRune(a []uint16, r rune) []uint16 {
	width := RuneLen(r)
	if width == 1 {
		return append(a, uint16(r))
	}
	high, low := EncodeRune(r)
	if width < 0 {
		return append(a, uint16(high))
	}
	return append(a, uint16(high), uint16(low))
}

// Encode returns the code units of the runes in s.
func Encode(s []rune) []uint16 {
	units := make([]uint16, 0, len(s))
	for _, r := range s {
		units = AppendRune(units, r)
	}
	return units
}

// Decode returns the runes that s encodes. An unpaired surrogate becomes U+FFFD.
func Decode(s []uint16) []rune {
	runes := make([]rune, 0, len(s))
	for i := 0; i < len(s); i++ {
		r := rune(s[i])
		if IsSurrogate(r) {
			var next rune
			if i+1 < len(s) {
				next = rune(s[i+1])
			}
			if r = DecodeRune(r, next); r >= firstPaired {
				i++
			}
		}
		runes = append(runes, r)
	}
	return runes
}
