package strings

import (
	"internal/text"
	"slices"
	"unicode/utf8"
)

// A Builder assembles a string from pieces, without copying it at the end. The zero Builder is
// empty. Once written to, a Builder must not be copied.
type Builder struct {
	// A copy would append into the same array, and change strings that were already handed out.
	// So the first write records the Builder's address, and later writes check it.
	owner *Builder
	bytes []byte
}

func (b *Builder) claim() {
	if b.owner != nil {
		panic("strings: illegal use of non-zero Builder copied by value")
	}
	b.owner = b
}

// String returns what has been written.
func (b *Builder) String() string { return text.View(b.bytes) }

// Len returns how many bytes have been written.
func (b *Builder) Len() int { return len(b.bytes) }

// Cap returns how long the string can become without another allocation.
func (b *Builder) Cap() int { return cap(b.bytes) }

// Reset empties the Builder.
func (b *Builder) Reset() { *b = Builder{} }

// Grow makes room for n more bytes. It panics if n is negative.
func (b *Builder) Grow(n int) {
	if b.owner != b {
		b.claim()
	}
	if n < 0 {
		panic("strings.Builder.Grow: negative count")
	}
	if n > cap(b.bytes)-len(b.bytes) {
		b.bytes = append(slices.Grow([]byte(nil), 2*cap(b.bytes)+n), b.bytes...)
	}
}

// Write appends p. It never fails.
func (b *Builder) Write(p []byte) (int, error) {
	if b.owner != b {
		b.claim()
	}
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}

// WriteString appends s. It never fails.
func (b *Builder) WriteString(s string) (int, error) {
	if b.owner != b {
		b.claim()
	}
	b.bytes = append(b.bytes, s...)
	return len(s), nil
}

// WriteByte appends c. It never fails.
func (b *Builder) WriteByte(c byte) error {
	if b.owner != b {
		b.claim()
	}
	b.bytes = append(b.bytes, c)
	return nil
}

// WriteRune appends the encoding of r, and returns its width. It never fails.
func (b *Builder) WriteRune(r rune) (int, error) {
	if b.owner != b {
		b.claim()
	}
	if uint32(r) < utf8.RuneSelf {
		b.bytes = append(b.bytes, byte(r))
		return 1, nil
	}
	before := len(b.bytes)
	b.bytes = utf8.AppendRune(b.bytes, r)
	return len(b.bytes) - before, nil
}
