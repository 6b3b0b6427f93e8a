// Package hex converts between bytes and pairs of hexadecimal digits.
package hex

import (
	"errors"
	"fmt"
	"internal/text"
	"slices"
)

// ErrLength reports input that has an odd number of digits.
var ErrLength = errors.New("encoding/hex: odd length hex string")

// An InvalidByteError reports a byte that is not a hexadecimal digit.
type InvalidByteError byte

// Error names the byte.
func (e InvalidByteError) Error() string {
	return fmt.Sprintf("encoding/hex: invalid byte: %#U", rune(e))
}

// EncodedLen returns how many digits encode n bytes.
func EncodedLen(n int) int { return 2 * n }

// DecodedLen returns how many bytes x digits encode.
func DecodedLen(x int) int { return x / 2 }

// Encode writes the digits of src to dst, which must have room, and returns how many there are.
func Encode(dst, src []byte) int

// AppendEncode appends the digits of src to dst.
func AppendEncode(dst, src []byte) []byte {
	room := EncodedLen(len(src))
	extended := slices.Grow(dst, room)[:len(dst)+room]
	Encode(extended[len(dst):], src)
	return extended
}

// EncodeToString returns the digits of src.
func EncodeToString(src []byte) string { return text.View(AppendEncode(nil, src)) }

// Decode writes the bytes that src encodes to dst, which must have room. It returns how many it
// wrote before any error.
func Decode(dst, src []byte) (int, error) {
	digits := decodeDigits(dst, src)
	switch {
	case digits < len(src):
		return digits / 2, InvalidByteError(src[digits])
	case digits%2 != 0:
		return digits / 2, ErrLength
	}
	return digits / 2, nil
}

// decodeDigits decodes as far as src holds digits, and returns how many those are.
func decodeDigits(dst, src []byte) int

// AppendDecode appends to dst the bytes that src encodes before any error.
func AppendDecode(dst, src []byte) ([]byte, error) {
	dst = slices.Grow(dst, DecodedLen(len(src)))
	n, err := Decode(dst[len(dst):cap(dst)], src)
	return dst[:len(dst)+n], err
}

// DecodeString returns the bytes that s encodes before any error.
func DecodeString(s string) ([]byte, error) { return AppendDecode([]byte{}, text.Bytes(s)) }
