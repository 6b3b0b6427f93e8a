// Package base64 implements the base64 encoding of RFC 4648.
package base64

import (
	"internal/text"
	"slices"
	"strconv"
	"strings"
)

// An Encoding is an alphabet of 64 symbols, with a choice of padding.
type Encoding struct {
	alphabet [64]byte
	values   [256]byte // One more than the value of each symbol, and zero for other bytes.
	padding  rune
	strict   bool
}

// Arguments of WithPadding.
const (
	StdPadding rune = '='
	NoPadding  rune = -1
)

const lettersAndDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

var (
	StdEncoding    *Encoding = NewEncoding(lettersAndDigits + "+/") // The usual encoding.
	URLEncoding    *Encoding = NewEncoding(lettersAndDigits + "-_") // Safe in URLs and file names.
	RawStdEncoding *Encoding = StdEncoding.WithPadding(NoPadding)   // StdEncoding without padding.
	RawURLEncoding *Encoding = URLEncoding.WithPadding(NoPadding)   // URLEncoding without padding.
)

// NewEncoding returns a padded Encoding. It panics unless encoder is 64 different bytes, none of
// them a line break.
func NewEncoding(encoder string) *Encoding {
	enc := &Encoding{padding: StdPadding}
	if len(encoder) != len(enc.alphabet) {
		panic("encoding alphabet is not 64-bytes long")
	}
	if strings.ContainsAny(encoder, "\r\n") {
		panic("encoding alphabet contains newline character")
	}
	for value, symbol := range text.Bytes(encoder) {
		if enc.values[symbol] != 0 {
			panic("encoding alphabet includes duplicate symbols")
		}
		enc.alphabet[value], enc.values[symbol] = symbol, byte(value+1)
	}
	return enc
}

// WithPadding returns a copy of enc that pads with another byte, or not at all for NoPadding.
func (enc Encoding) WithPadding(padding rune) *Encoding {
	if padding != NoPadding {
		if uint32(padding) > 0xFF || padding == '\r' || padding == '\n' {
			panic("invalid padding")
		}
		if enc.values[padding] != 0 {
			panic("padding contained in alphabet")
		}
	}
	enc.padding = padding
	return &enc
}

// Strict returns a copy of enc that refuses input whose unused last bits are not zero.
func (enc Encoding) Strict() *Encoding { return &Encoding{enc.alphabet, enc.values, enc.padding, true} }

// EncodedLen returns the length of the encoding of n bytes.
func (enc *Encoding) EncodedLen(n int) int {
	length := n / 3 * 4
	switch rest := n % 3; {
	case rest == 0:
		return length
	case enc.padding == NoPadding:
		return length + rest + 1
	}
	return length + 4
}

// DecodedLen returns the most bytes that an encoding of length n can hold.
func (enc *Encoding) DecodedLen(n int) int {
	length := n / 4 * 3
	if enc.padding == NoPadding {
		length += max(n%4-1, 0)
	}
	return length
}

// Encode writes the encoding of src to dst, which must have room.
func (enc *Encoding) Encode(dst, src []byte)

// AppendEncode appends the encoding of src to dst.
func (enc *Encoding) AppendEncode(dst, src []byte) []byte {
	room := enc.EncodedLen(len(src))
	extended := slices.Grow(dst, room)[:len(dst)+room]
	enc.Encode(extended[len(dst):], src)
	return extended
}

// EncodeToString returns the encoding of src.
func (enc *Encoding) EncodeToString(src []byte) string { return text.View(enc.AppendEncode(nil, src)) }

// A CorruptInputError is the offset at which input stops being base64.
type CorruptInputError int64

// Error gives the offset.
func (e CorruptInputError) Error() string {
	return "illegal base64 data at input byte " + strconv.Itoa(int(e))
}

// Decode writes the bytes that src encodes to dst, which must have room. It skips line breaks, and
// returns how many bytes it wrote before any error.
func (enc *Encoding) Decode(dst, src []byte) (n int, err error) {
	n, offset, corrupt := enc.decode(dst, src)
	if corrupt {
		err = CorruptInputError(offset)
	}
	return n, err
}

func (enc *Encoding) decode(dst, src []byte) (n, offset int, corrupt bool)

// AppendDecode appends to dst the bytes that src encodes before any error.
func (enc *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	dst = slices.Grow(dst, enc.DecodedLen(len(src)))
	n, err := enc.Decode(dst[len(dst):cap(dst)], src)
	return dst[:len(dst)+n], err
}

// DecodeString returns the bytes that s encodes before any error.
func (enc *Encoding) DecodeString(s string) ([]byte, error) {
	return enc.AppendDecode([]byte{}, text.Bytes(s))
}
