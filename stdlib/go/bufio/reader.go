// Package bufio puts a buffer in front of a reader or a writer, and splits input into tokens.
package bufio

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"
)

const (
	defaultSize   = 4096
	minReaderSize = 16
	maxEmptyReads = 100 // After so many reads of nothing in a row, a source counts as stuck.
)

// The errors of a Reader.
var (
	ErrBufferFull        = errors.New("bufio: buffer full")
	ErrNegativeCount     = errors.New("bufio: negative count")
	ErrInvalidUnreadByte = errors.New("bufio: invalid use of UnreadByte")
	ErrInvalidUnreadRune = errors.New("bufio: invalid use of UnreadRune")
)

// What a Reader's latest operation lets the caller take back. A positive value is a rune's width.
const (
	undoNothing = 0
	undoByte    = -1
)

// A Reader reads from a source in large pieces, and hands them out in small ones.
type Reader struct {
	source  io.Reader
	window  []byte // Its capacity is the buffer's size, and window[next:] is not yet handed out.
	next    int
	pending error // From the source; reported once, when the bytes before it are used up.
	undo    int
	last    byte // The latest byte handed out, which may no longer be in the window.
}

// NewReader returns a Reader with a buffer of the default size.
func NewReader(rd io.Reader) *Reader { return NewReaderSize(rd, defaultSize) }

// NewReaderSize returns a Reader whose buffer holds at least size bytes: rd itself, if it is one.
func NewReaderSize(rd io.Reader, size int) *Reader {
	if existing, ok := rd.(*Reader); ok && existing.Size() >= size {
		return existing
	}
	return &Reader{source: rd, window: make([]byte, 0, max(size, minReaderSize))}
}

// Reset drops what is buffered, and makes r the source.
func (b *Reader) Reset(r io.Reader) {
	if r == io.Reader(b) {
		return // A Reader that fed itself would recurse for ever.
	}
	if b.window == nil {
		b.window = make([]byte, 0, defaultSize)
	}
	*b = Reader{source: r, window: b.window[:0]}
}

// Size returns the size of the buffer.
func (b *Reader) Size() int { return cap(b.window) }

// Buffered returns how many bytes can be read without asking the source.
func (b *Reader) Buffered() int { return len(b.window) - b.next }

func (b *Reader) readSource(p []byte) (n int) {
	if n, b.pending = b.source.Read(p); n < 0 {
		panic(errors.New("bufio: reader returned negative count from Read"))
	}
	return n
}

// extend tries to buffer more. It returns false, without trying, if the buffer is full or the
// source has failed.
func (b *Reader) extend() bool {
	if b.pending != nil || b.Buffered() == cap(b.window) {
		return false
	}
	kept := copy(b.window, b.window[b.next:])
	b.window, b.next = b.window[:kept], 0
	for range maxEmptyReads {
		if n := b.readSource(b.window[kept:cap(b.window)]); n > 0 || b.pending != nil {
			b.window = b.window[:kept+n]
			return true
		}
	}
	b.pending = io.ErrNoProgress
	return true
}

// shortage says why extend returned false.
func (b *Reader) shortage() error {
	if b.pending == nil {
		return ErrBufferFull
	}
	return b.takeError()
}

func (b *Reader) takeError() (err error) {
	err, b.pending = b.pending, nil
	return err
}

// take hands out the next n buffered bytes.
func (b *Reader) take(n int) []byte {
	taken := b.window[b.next : b.next+n]
	if n > 0 {
		b.next += n
		b.last, b.undo = taken[n-1], undoByte
	}
	return taken
}

// Peek returns the next n bytes without taking them, or fewer with the reason. They stay valid
// until the next read.
func (b *Reader) Peek(n int) ([]byte, error) {
	if n < 0 {
		return nil, ErrNegativeCount
	}
	b.undo = undoNothing
	for b.Buffered() < n && b.extend() {
	}
	switch {
	case n <= b.Buffered():
		return b.window[b.next : b.next+n], nil
	case n > b.Size():
		return b.window[b.next:], ErrBufferFull
	}
	return b.window[b.next:], b.shortage()
}

// Discard skips n bytes, or fewer with the reason.
func (b *Reader) Discard(n int) (discarded int, err error) {
	if n < 0 {
		return 0, ErrNegativeCount
	}
	for discarded < n {
		b.undo = undoNothing
		if b.Buffered() == 0 && !b.extend() {
			return discarded, b.shortage()
		}
		step := min(n-discarded, b.Buffered())
		b.next += step
		discarded += step
	}
	return discarded, nil
}

// Read copies the next bytes into p, and asks the source at most once.
func (b *Reader) Read(p []byte) (n int, err error) {
	if b.Buffered() == 0 && b.pending == nil && len(p) > 0 {
		if len(p) >= b.Size() {
			return b.readDirectly(p)
		}
		b.window, b.next = b.window[:0], 0
		b.window = b.window[:b.readSource(b.window[:b.Size()])]
	}
	if b.Buffered() == 0 {
		return 0, b.takeError()
	}
	return copy(p, b.take(min(len(p), b.Buffered()))), nil
}

func (b *Reader) readDirectly(p []byte) (n int, err error) {
	if n = b.readSource(p); n > 0 {
		b.window, b.next = b.window[:0], 0
		b.last, b.undo = p[n-1], undoByte
	}
	return n, b.takeError()
}

// ReadByte returns the next byte.
func (b *Reader) ReadByte() (byte, error) {
	for b.next == len(b.window) {
		if !b.extend() {
			b.forgetRune()
			return 0, b.shortage()
		}
	}
	c := b.window[b.next]
	b.next++
	b.last, b.undo = c, undoByte
	return c, nil
}

// ReadRune returns the next rune and its width. A malformed byte gives U+FFFD with width 1.
func (b *Reader) ReadRune() (r rune, size int, err error) {
	if b.next < len(b.window) {
		if c := b.window[b.next]; c < utf8.RuneSelf {
			b.next++
			b.last, b.undo = c, 1
			return rune(c), 1, nil
		}
	}
	for !utf8.FullRune(b.window[b.next:]) && b.extend() {
	}
	if r, size = utf8.DecodeRune(b.window[b.next:]); size == 0 {
		b.forgetRune()
		return 0, 0, b.shortage()
	}
	b.take(size)
	b.undo = size
	return r, size, nil
}

// forgetRune follows a failed read, after which only the last byte can still be put back.
func (b *Reader) forgetRune() {
	if b.undo != undoNothing {
		b.undo = undoByte
	}
}

// UnreadByte puts back the last byte that was read.
func (b *Reader) UnreadByte() error {
	switch {
	case b.undo == undoNothing, b.next == 0 && len(b.window) > 0:
		return ErrInvalidUnreadByte
	case b.next == 0:
		b.window = append(b.window, b.last)
	default:
		b.next--
		b.window[b.next] = b.last
	}
	b.undo = undoNothing
	return nil
}

// UnreadRune undoes a ReadRune, which must have been the latest operation.
func (b *Reader) UnreadRune() error {
	if b.undo <= undoNothing || b.undo > b.next {
		return ErrInvalidUnreadRune
	}
	b.next, b.undo = b.next-b.undo, undoNothing
	return nil
}

// ReadSlice returns the bytes up to and including delim, which stay valid until the next read.
// If it meets an error or fills the buffer first, it returns what it has with the reason.
func (b *Reader) ReadSlice(delim byte) (line []byte, err error) {
	searched := 0
	for {
		if at := bytes.IndexByte(b.window[b.next+searched:], delim); at >= 0 {
			return b.take(searched + at + 1), nil
		}
		if searched = b.Buffered(); !b.extend() {
			return b.take(searched), b.shortage()
		}
	}
}

// ReadLine returns the next line without its "\n" or "\r\n". A line that is longer than the buffer
// comes in parts, all but the last with isPrefix set. It returns a line or an error, never both.
func (b *Reader) ReadLine() (line []byte, isPrefix bool, err error) {
	line, err = b.ReadSlice('\n')
	switch {
	case len(line) == 0:
		return nil, false, err
	case err == nil:
		return withoutReturn(line[:len(line)-1]), false, nil
	case err != ErrBufferFull:
		return line, false, nil
	}
	// A "\r" at the end may be half of a line ending, so it waits for the next part.
	part := withoutReturn(line)
	b.next -= len(line) - len(part)
	return part, true, nil
}

func withoutReturn(line []byte) []byte {
	if last := len(line) - 1; last >= 0 && line[last] == '\r' {
		return line[:last]
	}
	return line
}

// ReadBytes returns a copy of the bytes up to and including delim, however many there are. If it
// meets an error first, it returns what it has with the error.
func (b *Reader) ReadBytes(delim byte) ([]byte, error) { return b.appendThrough([]byte{}, delim) }

// ReadString is ReadBytes with a string for its result.
func (b *Reader) ReadString(delim byte) (string, error) {
	line, err := b.ReadSlice(delim)
	if err == ErrBufferFull {
		line, err = b.appendThrough(bytes.Clone(line), delim)
	}
	return string(line), err
}

func (b *Reader) appendThrough(line []byte, delim byte) ([]byte, error) {
	for {
		part, err := b.ReadSlice(delim)
		if line = append(line, part...); err != ErrBufferFull {
			return line, err
		}
	}
}

// WriteTo writes all the remaining input to w.
func (b *Reader) WriteTo(w io.Writer) (n int64, err error) {
	b.undo = undoNothing
	if n, err = b.drain(w); err != nil {
		return n, err
	}
	var more int64
	if source, ok := b.source.(io.WriterTo); ok {
		more, err = source.WriteTo(w)
		return n + more, err
	}
	if sink, ok := w.(io.ReaderFrom); ok {
		more, err = sink.ReadFrom(b.source)
		return n + more, err
	}
	for err == nil && (b.extend() || b.Buffered() > 0) {
		more, err = b.drain(w)
		n += more
	}
	if err == nil {
		if err = b.takeError(); err == io.EOF {
			return n, nil
		}
	}
	return n, err
}

func (b *Reader) drain(w io.Writer) (int64, error) {
	if b.Buffered() == 0 {
		return 0, nil
	}
	n, err := w.Write(b.window[b.next:])
	if n < 0 {
		panic(errors.New("bufio: writer returned negative count from Write"))
	}
	b.next += n
	return int64(n), err
}
