// Package io names the basic ways of moving bytes, and combines them.
package io

import "errors"

// The points from which Seek measures an offset.
const (
	SeekStart   = 0
	SeekCurrent = 1
	SeekEnd     = 2
)

var (
	// EOF marks the orderly end of input. Readers return it unwrapped.
	EOF error = errors.New("EOF")
	// ErrUnexpectedEOF means that input ended in the middle of something.
	ErrUnexpectedEOF error = errors.New("unexpected EOF")
	// ErrShortWrite means that a writer took only part of the data and gave no reason.
	ErrShortWrite error = errors.New("short write")
	// ErrShortBuffer means that a buffer is too small for the read asked of it.
	ErrShortBuffer error = errors.New("short buffer")
	// ErrNoProgress means that a reader keeps returning neither data nor an error.
	ErrNoProgress error = errors.New("multiple Read calls return no data or error")
)

// A Reader fills the start of p and returns the count. It may return data and an error together.
type Reader interface {
	Read(p []byte) (n int, err error)
}

// A Writer takes all of p, or returns an error with the count it took. It does not keep p.
type Writer interface {
	Write(p []byte) (n int, err error)
}

// A Closer releases what it holds.
type Closer interface {
	Close() error
}

// A Seeker moves its position, and returns the new one as measured from the start.
type Seeker interface {
	Seek(offset int64, whence int) (int64, error)
}

// A ReadWriter reads and writes.
type ReadWriter interface {
	Reader
	Writer
}

// A ReadCloser reads and closes.
type ReadCloser interface {
	Reader
	Closer
}

// A WriteCloser writes and closes.
type WriteCloser interface {
	Writer
	Closer
}

// A ReadWriteCloser reads, writes and closes.
type ReadWriteCloser interface {
	Reader
	Writer
	Closer
}

// A ReadSeeker reads and seeks.
type ReadSeeker interface {
	Reader
	Seeker
}

// A ReadSeekCloser reads, seeks and closes.
type ReadSeekCloser interface {
	Reader
	Seeker
	Closer
}

// A WriteSeeker writes and seeks.
type WriteSeeker interface {
	Writer
	Seeker
}

// A ReadWriteSeeker reads, writes and seeks.
type ReadWriteSeeker interface {
	Reader
	Writer
	Seeker
}

// A ReaderFrom drains a reader into itself. Copy prefers this to its own loop.
type ReaderFrom interface {
	ReadFrom(r Reader) (n int64, err error)
}

// A WriterTo pours itself into a writer. Copy prefers this to its own loop.
type WriterTo interface {
	WriteTo(w Writer) (n int64, err error)
}

// A ReaderAt fills all of p from a given offset, or says why it could not.
type ReaderAt interface {
	ReadAt(p []byte, off int64) (n int, err error)
}

// A WriterAt writes at a given offset.
type WriterAt interface {
	WriteAt(p []byte, off int64) (n int, err error)
}

// A ByteReader reads one byte at a time.
type ByteReader interface {
	ReadByte() (byte, error)
}

// A ByteScanner can also put back the byte it read last.
type ByteScanner interface {
	ByteReader
	UnreadByte() error
}

// A ByteWriter writes one byte at a time.
type ByteWriter interface {
	WriteByte(c byte) error
}

// A RuneReader reads one character at a time, and tells its size in bytes.
type RuneReader interface {
	ReadRune() (r rune, size int, err error)
}

// A RuneScanner can also put back the character it read last.
type RuneScanner interface {
	RuneReader
	UnreadRune() error
}

// A StringWriter writes a string without turning it into a slice first.
type StringWriter interface {
	WriteString(s string) (n int, err error)
}
