package strings

import (
	"internal/text"
	"io"
)

const name = "strings"

// A Reader reads from a string, and can seek in it. The zero Reader is empty.
type Reader struct{ source text.Reader }

// NewReader returns a Reader at the start of s.
func NewReader(s string) *Reader { return &Reader{text.NewReader(s)} }

// Reset moves the Reader to the start of s.
func (r *Reader) Reset(s string) { r.source = text.NewReader(s) }

// Len returns how many bytes are left to read.
func (r *Reader) Len() int { return len(r.source.Unread()) }

// Size returns the whole length, read or not.
func (r *Reader) Size() int64 { return r.source.Size() }

// Read copies the next bytes into b.
func (r *Reader) Read(b []byte) (n int, err error) { return r.source.Read(b) }

// ReadAt copies the bytes from off onwards into b, without moving the Reader.
func (r *Reader) ReadAt(b []byte, off int64) (n int, err error) { return r.source.ReadAt(name, b, off) }

// ReadByte returns the next byte.
func (r *Reader) ReadByte() (byte, error) { return r.source.NextByte() }

// UnreadByte steps back by one byte.
func (r *Reader) UnreadByte() error { return r.source.BackByte(name) }

// ReadRune returns the next rune and its width.
func (r *Reader) ReadRune() (ch rune, size int, err error) { return r.source.NextRune() }

// UnreadRune undoes a ReadRune, which must have been the latest operation.
func (r *Reader) UnreadRune() error { return r.source.BackRune(name) }

// Seek moves the Reader as io.Seeker describes.
func (r *Reader) Seek(offset int64, whence int) (int64, error) {
	return r.source.MoveTo(name, offset, whence)
}

// WriteTo writes all that is left to w.
func (r *Reader) WriteTo(w io.Writer) (n int64, err error) {
	return r.source.Drain(name, "WriteString", func(s string) (int, error) { return io.WriteString(w, s) })
}
