// Package bits counts and rearranges the bits of unsigned integers, and does arithmetic in double
// width.
package bits

// UintSize is the number of bits in a uint.
const UintSize = 64

// LeadingZeros counts the zeros above the highest one bit of x.
func LeadingZeros(x uint) int

// LeadingZeros8 is LeadingZeros for 8 bits.
func LeadingZeros8(x uint8) int

// LeadingZeros16 is LeadingZeros for 16 bits.
func LeadingZeros16(x uint16) int

// LeadingZeros32 is LeadingZeros for 32 bits.
func LeadingZeros32(x uint32) int

// LeadingZeros64 is LeadingZeros for 64 bits.
func LeadingZeros64(x uint64) int

// TrailingZeros counts the zeros below the lowest one bit of x.
func TrailingZeros(x uint) int

// TrailingZeros8 is TrailingZeros for 8 bits.
func TrailingZeros8(x uint8) int

// TrailingZeros16 is TrailingZeros for 16 bits.
func TrailingZeros16(x uint16) int

// TrailingZeros32 is TrailingZeros for 32 bits.
func TrailingZeros32(x uint32) int

// TrailingZeros64 is TrailingZeros for 64 bits.
func TrailingZeros64(x uint64) int

// OnesCount counts the one bits of x.
func OnesCount(x uint) int

// OnesCount8 is OnesCount for 8 bits.
func OnesCount8(x uint8) int

// OnesCount16 is OnesCount for 16 bits.
func OnesCount16(x uint16) int

// OnesCount32 is OnesCount for 32 bits.
func OnesCount32(x uint32) int

// OnesCount64 is OnesCount for 64 bits.
func OnesCount64(x uint64) int

// Len returns how many bits it takes to write x, which is none for 0.
func Len(x uint) int

// Len8 is Len for 8 bits.
func Len8(x uint8) int

// Len16 is Len for 16 bits.
func Len16(x uint16) int

// Len32 is Len for 32 bits.
func Len32(x uint32) int

// Len64 is Len for 64 bits.
func Len64(x uint64) int

// RotateLeft rotates x by k bits: left, or right if k is negative.
func RotateLeft(x uint, k int) uint

// RotateLeft8 is RotateLeft for 8 bits.
func RotateLeft8(x uint8, k int) uint8

// RotateLeft16 is RotateLeft for 16 bits.
func RotateLeft16(x uint16, k int) uint16

// RotateLeft32 is RotateLeft for 32 bits.
func RotateLeft32(x uint32, k int) uint32

// RotateLeft64 is RotateLeft for 64 bits.
func RotateLeft64(x uint64, k int) uint64

// Reverse mirrors the bits of x.
func Reverse(x uint) uint

// Reverse8 is Reverse for 8 bits.
func Reverse8(x uint8) uint8

// Reverse16 is Reverse for 16 bits.
func Reverse16(x uint16) uint16

// Reverse32 is Reverse for 32 bits.
func Reverse32(x uint32) uint32

// Reverse64 is Reverse for 64 bits.
func Reverse64(x uint64) uint64

// ReverseBytes mirrors the bytes of x.
func ReverseBytes(x uint) uint

// ReverseBytes16 is ReverseBytes for 16 bits.
func ReverseBytes16(x uint16) uint16

// ReverseBytes32 is ReverseBytes for 32 bits.
func ReverseBytes32(x uint32) uint32

// ReverseBytes64 is ReverseBytes for 64 bits.
func ReverseBytes64(x uint64) uint64
