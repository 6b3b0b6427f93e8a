// Package binary converts between numbers and bytes: in a fixed size and byte order, or as varints.
package binary

import (
	"math/bits"
	"unsafe"
)

// A ByteOrder reads and writes unsigned integers at the start of a slice.
type ByteOrder interface {
	Uint16([]byte) uint16
	Uint32([]byte) uint32
	Uint64([]byte) uint64
	PutUint16([]byte, uint16)
	PutUint32([]byte, uint32)
	PutUint64([]byte, uint64)
	String() string
}

// An AppendByteOrder adds unsigned integers to the end of a slice.
type AppendByteOrder interface {
	AppendUint16([]byte, uint16) []byte
	AppendUint32([]byte, uint32) []byte
	AppendUint64([]byte, uint64) []byte
	String() string
}

// The names of these types show in %T, so they are Go's.
type (
	littleEndian struct{}
	bigEndian    struct{}
	nativeEndian struct{ littleEndian }
)

// LittleEndian puts the least significant byte first.
var LittleEndian littleEndian

// BigEndian puts the most significant byte first.
var BigEndian bigEndian

// NativeEndian is the order of this machine, which is little-endian.
var NativeEndian nativeEndian

func (littleEndian) String() string   { return "LittleEndian" }
func (littleEndian) GoString() string { return "binary.LittleEndian" }
func (bigEndian) String() string      { return "BigEndian" }
func (bigEndian) GoString() string    { return "binary.BigEndian" }
func (nativeEndian) String() string   { return "NativeEndian" }
func (nativeEndian) GoString() string { return "binary.NativeEndian" }

// Each of these indexes a number's last byte, for the bounds check, and then moves it whole.

func (littleEndian) Uint16(b []byte) uint16 {
	return *(*uint16)(unsafe.Add(unsafe.Pointer(&b[1]), -1))
}

func (littleEndian) PutUint16(b []byte, v uint16) {
	*(*uint16)(unsafe.Add(unsafe.Pointer(&b[1]), -1)) = v
}

func (order littleEndian) AppendUint16(b []byte, v uint16) []byte {
	b = append(b, ".."...)
	order.PutUint16(b[len(b)-2:], v)
	return b
}

func (littleEndian) Uint32(b []byte) uint32 {
	return *(*uint32)(unsafe.Add(unsafe.Pointer(&b[3]), -3))
}

func (littleEndian) PutUint32(b []byte, v uint32) {
	*(*uint32)(unsafe.Add(unsafe.Pointer(&b[3]), -3)) = v
}

func (order littleEndian) AppendUint32(b []byte, v uint32) []byte {
	b = append(b, "...."...)
	order.PutUint32(b[len(b)-4:], v)
	return b
}

func (littleEndian) Uint64(b []byte) uint64 {
	return *(*uint64)(unsafe.Add(unsafe.Pointer(&b[7]), -7))
}

func (littleEndian) PutUint64(b []byte, v uint64) {
	*(*uint64)(unsafe.Add(unsafe.Pointer(&b[7]), -7)) = v
}

func (order littleEndian) AppendUint64(b []byte, v uint64) []byte {
	b = append(b, "........"...)
	order.PutUint64(b[len(b)-8:], v)
	return b
}

func (bigEndian) Uint16(b []byte) uint16 {
	return bits.ReverseBytes16(*(*uint16)(unsafe.Add(unsafe.Pointer(&b[1]), -1)))
}

func (bigEndian) PutUint16(b []byte, v uint16) {
	*(*uint16)(unsafe.Add(unsafe.Pointer(&b[1]), -1)) = bits.ReverseBytes16(v)
}

func (order bigEndian) AppendUint16(b []byte, v uint16) []byte {
	b = append(b, ".."...)
	order.PutUint16(b[len(b)-2:], v)
	return b
}

func (bigEndian) Uint32(b []byte) uint32 {
	return bits.ReverseBytes32(*(*uint32)(unsafe.Add(unsafe.Pointer(&b[3]), -3)))
}

func (bigEndian) PutUint32(b []byte, v uint32) {
	*(*uint32)(unsafe.Add(unsafe.Pointer(&b[3]), -3)) = bits.ReverseBytes32(v)
}

func (order bigEndian) AppendUint32(b []byte, v uint32) []byte {
	b = append(b, "...."...)
	order.PutUint32(b[len(b)-4:], v)
	return b
}

func (bigEndian) Uint64(b []byte) uint64 {
	return bits.ReverseBytes64(*(*uint64)(unsafe.Add(unsafe.Pointer(&b[7]), -7)))
}

func (bigEndian) PutUint64(b []byte, v uint64) {
	*(*uint64)(unsafe.Add(unsafe.Pointer(&b[7]), -7)) = bits.ReverseBytes64(v)
}

func (order bigEndian) AppendUint64(b []byte, v uint64) []byte {
	b = append(b, "........"...)
	order.PutUint64(b[len(b)-8:], v)
	return b
}
