// Package utf8 converts between runes and their UTF-8 encoding.
package utf8

const (
	RuneError = '\uFFFD'     // What malformed input decodes to.
	RuneSelf  = 0x80         // Runes below this are encoded as one byte of the same value.
	MaxRune   = '\U0010FFFF' // The last code point.
	UTFMax    = 4            // The length of the longest encoding.
)

// DecodeRune returns the first rune of p and its width. Malformed input gives (RuneError, 1), and
// empty input (RuneError, 0).
func DecodeRune(p []byte) (r rune, size int)

// DecodeRuneInString is DecodeRune for a string.
func DecodeRuneInString(s string) (r rune, size int)

// DecodeLastRune returns the last rune of p and its width, with the same failures as DecodeRune.
func DecodeLastRune(p []byte) (r rune, size int)

// DecodeLastRuneInString is DecodeLastRune for a string.
func DecodeLastRuneInString(s string) (r rune, size int)

// FullRune reports whether more bytes could not change what DecodeRune makes of p.
func FullRune(p []byte) bool

// FullRuneInString is FullRune for a string.
func FullRuneInString(s string) bool

// RuneCount counts the runes in p. Each malformed byte counts as one.
func RuneCount(p []byte) int

// RuneCountInString is RuneCount for a string.
func RuneCountInString(s string) (n int)

// Valid reports whether p is well-formed UTF-8 throughout.
func Valid(p []byte) bool

// ValidString is Valid for a string.
func ValidString(s string) bool

// ValidRune reports whether r has an encoding: it is a code point, and not a surrogate.
func ValidRune(r rune) bool

// RuneLen returns the width of r's encoding, or -1 if it has none.
func RuneLen(r rune) int

// RuneStart reports whether b is anything but a continuation byte.
func RuneStart(b byte) bool { return b>>6 != 0b10 }

// EncodeRune puts the encoding of r at the start of p, which must have room, and returns its
// width. A rune without an encoding is written as RuneError.
func EncodeRune(p []byte, r rune) int {
	packed, width := pack(r)
	for i := width - 1; i >= 0; i-- {
		p[i] = byte(packed >> (8 * uint(i)))
	}
	return width
}

// AppendRune appends the encoding of r to p. A rune without one is appended as RuneError.
func AppendRune(p []byte, r rune) []byte {
	if uint32(r) < RuneSelf {
		return append(p, byte(r))
	}
	packed, width := pack(r)
	switch width {
	case 2:
		return append(p, byte(packed), byte(packed>>8))
	case 3:
		return append(p, byte(packed), byte(packed>>8), byte(packed>>16))
	}
	return append(p, byte(packed), byte(packed>>8), byte(packed>>16), byte(packed>>24))
}

// pack returns the encoding of r with its first byte lowest.
func pack(r rune) (packed uint32, width int)
