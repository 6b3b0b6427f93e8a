package bytes

import (
	"errors"
	"io"
	"slices"
	"unicode/utf8"
)

// A Buffer is a queue of bytes: writes add to its end, and reads take from its start. The zero
// Buffer is empty.
type Buffer struct {
	bytes []byte // The contents are bytes[start:].
	start int
	undo  int8 // What the latest operation read: a rune's width, undoByte or undoNothing.
}

const (
	undoNothing = 0
	undoByte    = -1

	firstCapacity = 64
	maxCapacity   = 1 << 47 // No address space is larger.
)

// MinRead is the least room that ReadFrom offers to each Read.
const MinRead = 512

// ErrTooLarge is what a Buffer panics with when it cannot grow as far as it is asked to.
var ErrTooLarge = errors.New("bytes.Buffer: too large")

// NewBuffer returns a Buffer that takes over buf as its contents.
func NewBuffer(buf []byte) *Buffer { return &Buffer{bytes: buf} }

// NewBufferString returns a Buffer that holds s.
func NewBufferString(s string) *Buffer { return NewBuffer([]byte(s)) }

// Bytes returns the contents, which stay valid until the Buffer next changes.
func (b *Buffer) Bytes() []byte { return b.bytes[b.start:] }

// String returns a copy of the contents, or "<nil>" for a nil Buffer.
func (b *Buffer) String() string {
	if b != nil {
		return string(b.Bytes())
	}
	return "<nil>"
}

// Len returns the length of the contents.
func (b *Buffer) Len() int { return len(b.bytes) - b.start }

// Cap returns the size of the Buffer's storage.
func (b *Buffer) Cap() int { return cap(b.bytes) }

// Available returns how much storage is left after the contents.
func (b *Buffer) Available() int { return cap(b.AvailableBuffer()) }

// AvailableBuffer returns that storage as an empty slice, to append to and then pass to Write.
func (b *Buffer) AvailableBuffer() []byte { return b.bytes[len(b.bytes):] }

// Reset empties the Buffer, and keeps its storage.
func (b *Buffer) Reset() { *b = Buffer{bytes: b.bytes[:0]} }

// Truncate keeps only the first n bytes of the contents. It panics if there are not that many.
func (b *Buffer) Truncate(n int) {
	switch {
	case n == 0:
		b.Reset()
	case uint(n) > uint(b.Len()):
		panic("bytes.Buffer: truncation out of range")
	default:
		b.bytes, b.undo = b.bytes[:b.start+n], undoNothing
	}
}

// Grow makes room for n more bytes. It panics if n is negative.
func (b *Buffer) Grow(n int) {
	if n < 0 {
		panic("bytes.Buffer.Grow: negative count")
	}
	if n > b.Available() {
		b.makeRoom(n)
	}
}

// makeRoom moves the contents to the front of the storage, or of a larger one unless that leaves
// half of it free. Either way the cost of moving is spread over as many bytes as were moved.
func (b *Buffer) makeRoom(n int) {
	contents, storage := b.Bytes(), b.bytes[:0]
	if n > maxCapacity {
		panic(ErrTooLarge)
	}
	needed := len(contents) + n
	if storage == nil {
		storage = slices.Grow(storage, max(n, firstCapacity))
	} else if needed+len(contents) > cap(storage) {
		storage = slices.Grow([]byte(nil), max(needed, 2*(cap(storage)-b.start)))
	}
	*b = Buffer{bytes: append(storage, contents...)}
}

// Write adds p to the contents. It never fails.
func (b *Buffer) Write(p []byte) (n int, err error) {
	if len(b.bytes)+len(p) > cap(b.bytes) {
		b.makeRoom(len(p))
	}
	b.bytes = append(b.bytes, p...)
	b.undo = undoNothing
	return len(p), nil
}

// WriteString adds s to the contents. It never fails.
func (b *Buffer) WriteString(s string) (n int, err error) {
	if len(b.bytes)+len(s) > cap(b.bytes) {
		b.makeRoom(len(s))
	}
	b.bytes = append(b.bytes, s...)
	b.undo = undoNothing
	return len(s), nil
}

// WriteByte adds c to the contents. It never fails.
func (b *Buffer) WriteByte(c byte) error {
	if len(b.bytes) == cap(b.bytes) {
		b.makeRoom(1)
	}
	b.bytes = append(b.bytes, c)
	b.undo = undoNothing
	return nil
}

// WriteRune adds the encoding of r to the contents, and returns its width. It never fails.
func (b *Buffer) WriteRune(r rune) (n int, err error) {
	if uint32(r) < utf8.RuneSelf {
		return 1, b.WriteByte(byte(r))
	}
	b.Grow(utf8.UTFMax)
	return b.Write(utf8.AppendRune(b.AvailableBuffer(), r))
}

// ReadFrom adds everything that r has to the contents. Reaching io.EOF is not an error.
func (b *Buffer) ReadFrom(r io.Reader) (n int64, err error) {
	b.undo = undoNothing
	for err == nil {
		b.Grow(MinRead)
		var count int
		end := len(b.bytes)
		if count, err = r.Read(b.bytes[end:cap(b.bytes)]); count < 0 {
			panic(errors.New("bytes.Buffer: reader returned negative count from Read"))
		}
		b.bytes = b.bytes[:end+count]
		n += int64(count)
	}
	if err == io.EOF {
		return n, nil
	}
	return n, err
}

// WriteTo moves the contents to w. What w does not take stays in the Buffer.
func (b *Buffer) WriteTo(w io.Writer) (n int64, err error) {
	b.undo = undoNothing
	var written int
	if contents := b.Bytes(); len(contents) > 0 {
		if written, err = w.Write(contents); written > len(contents) {
			panic("bytes.Buffer.WriteTo: invalid Write count")
		}
		b.start += written
		if err == nil && written < len(contents) {
			err = io.ErrShortWrite
		}
	}
	if err == nil {
		b.Reset()
	}
	return int64(written), err
}

// Peek returns the next n bytes without taking them. If there are fewer, it adds io.EOF.
func (b *Buffer) Peek(n int) ([]byte, error) {
	if n > b.Len() {
		return b.Bytes(), io.EOF
	}
	return b.Bytes()[:n], nil
}

// Next takes up to n bytes, which stay valid until the Buffer next changes.
func (b *Buffer) Next(n int) []byte {
	taken := b.Bytes()[:min(n, b.Len())]
	b.start += len(taken)
	b.undo = undoNothing
	if len(taken) > 0 {
		b.undo = undoByte
	}
	return taken
}

// Read takes as many bytes as fit into p. An empty Buffer gives io.EOF, unless p is empty too.
func (b *Buffer) Read(p []byte) (n int, err error) {
	if b.start < len(b.bytes) {
		return copy(p, b.Next(len(p))), nil
	}
	b.Reset()
	if len(p) > 0 {
		err = io.EOF
	}
	return 0, err
}

// ReadByte takes one byte.
func (b *Buffer) ReadByte() (byte, error) {
	next := b.start
	if next == len(b.bytes) {
		b.Reset()
		return 0, io.EOF
	}
	b.start, b.undo = next+1, undoByte
	return b.bytes[next], nil
}

// ReadRune takes one rune, and returns it with its width.
func (b *Buffer) ReadRune() (r rune, size int, err error) {
	if r, size = utf8.DecodeRune(b.bytes[b.start:]); size == 0 {
		b.Reset()
		return 0, 0, io.EOF
	}
	b.start, b.undo = b.start+size, int8(size)
	return r, size, nil
}

// UnreadByte puts back the last byte that the latest operation read.
func (b *Buffer) UnreadByte() error {
	if b.undo == undoNothing {
		return errors.New("bytes.Buffer: UnreadByte: previous operation was not a successful read")
	}
	b.start, b.undo = max(b.start-1, 0), undoNothing
	return nil
}

// UnreadRune undoes a ReadRune, which must have been the latest operation.
func (b *Buffer) UnreadRune() error {
	if b.undo == undoNothing || b.undo == undoByte {
		return errors.New("bytes.Buffer: UnreadRune: previous operation was not a successful ReadRune")
	}
	b.start, b.undo = b.start-int(b.undo), undoNothing
	return nil
}

// ReadBytes takes the bytes up to and including delim. Without a delim it takes all, and adds
// io.EOF.
func (b *Buffer) ReadBytes(delim byte) (line []byte, err error) {
	taken, err := b.takeThrough(delim)
	return append(line, taken...), err
}

// ReadString is ReadBytes with a string for its result.
func (b *Buffer) ReadString(delim byte) (line string, err error) {
	taken, err := b.takeThrough(delim)
	return string(taken), err
}

func (b *Buffer) takeThrough(delim byte) (taken []byte, err error) {
	taken, err = b.Bytes(), io.EOF
	if at := IndexByte(taken, delim); at >= 0 {
		taken, err = taken[:at+1], nil
	}
	b.start, b.undo = b.start+len(taken), undoByte
	return taken, err
}
