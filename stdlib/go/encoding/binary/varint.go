package binary

import (
	"errors"
	"io"
)

// A varint holds seven bits in each byte, least significant first, and sets the top bit of every
// byte but the last. A signed number keeps its sign in the lowest bit.

// The most bytes that a varint of each size takes.
const (
	MaxVarintLen16 = 3
	MaxVarintLen32 = 5
	MaxVarintLen64 = 10
)

var errOverflow error = errors.New("binary: varint overflows a 64-bit integer")

func zigzag(x int64) uint64   { return uint64(x<<1 ^ x>>63) }
func unzigzag(x uint64) int64 { return int64(x>>1 ^ -(x & 1)) }

// AppendUvarint adds x to buf as a varint.
func AppendUvarint(buf []byte, x uint64) []byte {
	for ; x > 0x7f; x >>= 7 {
		buf = append(buf, 0x80|byte(x))
	}
	return append(buf, byte(x))
}

// AppendVarint is AppendUvarint for a signed number.
func AppendVarint(buf []byte, x int64) []byte { return AppendUvarint(buf, zigzag(x)) }

// PutUvarint writes x at the start of buf, and returns its length. It panics if x does not fit.
func PutUvarint(buf []byte, x uint64) int {
	for length := 1; ; length++ {
		buf[length-1] = byte(x & 0x7f)
		if x >>= 7; x == 0 {
			return length
		}
		buf[length-1] |= 0x80
	}
}

// PutVarint is PutUvarint for a signed number.
func PutVarint(buf []byte, x int64) int { return PutUvarint(buf, zigzag(x)) }

// Uvarint returns the varint at the start of buf, and its length. The length is 0 if buf ends too
// soon, and minus the number of bytes read if the value needs more than 64 bits.
func Uvarint(buf []byte) (uint64, int) {
	var value uint64
	for i, b := range buf {
		if i >= MaxVarintLen64 || i == MaxVarintLen64-1 && 1 < b && b < 0x80 {
			return 0, -1 - i
		}
		if value |= uint64(b&0x7f) << (7 * i); b < 0x80 {
			return value, i + 1
		}
	}
	return 0, 0
}

// Varint is Uvarint for a signed number.
func Varint(buf []byte) (int64, int) {
	value, length := Uvarint(buf)
	return unzigzag(value), length
}

// ReadUvarint reads one varint. The error is io.EOF only if the input ends before it begins.
func ReadUvarint(r io.ByteReader) (uint64, error) {
	var value uint64
	for shift := 0; shift < 64; shift += 7 {
		b, err := r.ReadByte()
		switch {
		case err == io.EOF && shift > 0:
			return value, io.ErrUnexpectedEOF
		case err != nil:
			return value, err
		case shift == 63 && 1 < b && b < 0x80:
			return value, errOverflow
		}
		if value |= uint64(b&0x7f) << shift; b < 0x80 {
			return value, nil
		}
	}
	return value, errOverflow
}

// ReadVarint is ReadUvarint for a signed number.
func ReadVarint(r io.ByteReader) (int64, error) {
	value, err := ReadUvarint(r)
	return unzigzag(value), err
}
