// Package text holds what packages strings and bytes have in common besides their natives.
package text

// View returns b as a string without copying it. The string must not outlive a change to b.
func View(b []byte) string

// Bytes undoes View for s, or for any part of it. The result has no spare capacity.
func Bytes(s string) []byte

// Tile fills b with copies of pattern.
func Tile(b []byte, pattern string) {
	for filled := copy(b, pattern); filled < len(b); filled *= 2 {
		copy(b[filled:], b[:filled])
	}
}

// FirstWord finds the word data[start:end], and the end of the one space after it, if any.
func FirstWord(data []byte) (start, end, next int)
