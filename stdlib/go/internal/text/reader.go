package text

import (
	"errors"
	"io"
	"unicode/utf8"
)

// A Reader is the whole of strings.Reader and bytes.Reader. Methods that can fail are told the
// name of the package, which their errors start with.
type Reader struct {
	text      string
	offset    int64 // May lie beyond the end, after a Seek.
	runeWidth int   // Of the rune that the latest operation read, or 0 if it did something else.
}

// NewReader returns a Reader at the start of s.
func NewReader(s string) Reader { return Reader{text: s} }

// Size returns the length of the text.
func (r *Reader) Size() int64 { return int64(len(r.text)) }

// Unread returns the text after the offset.
func (r *Reader) Unread() string { return r.text[min(r.offset, int64(len(r.text))):] }

// Read implements io.Reader.
func (r *Reader) Read(p []byte) (int, error) {
	if r.offset >= int64(len(r.text)) {
		return 0, io.EOF
	}
	n := copy(p, r.text[r.offset:])
	r.offset += int64(n)
	r.runeWidth = 0
	return n, nil
}

// ReadAt implements io.ReaderAt.
func (r *Reader) ReadAt(owner string, p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, failure(owner, "ReadAt: negative offset")
	}
	if offset >= r.Size() {
		return 0, io.EOF
	}
	if n := copy(p, r.text[offset:]); n < len(p) {
		return n, io.EOF
	}
	return len(p), nil
}

// NextByte implements ReadByte.
func (r *Reader) NextByte() (byte, error) {
	r.runeWidth = 0
	if r.offset >= int64(len(r.text)) {
		return 0, io.EOF
	}
	r.offset++
	return r.text[r.offset-1], nil
}

// NextRune implements ReadRune.
func (r *Reader) NextRune() (rune, int, error) {
	next, width := utf8.DecodeRuneInString(r.Unread())
	r.runeWidth = width
	if width == 0 {
		return 0, 0, io.EOF
	}
	r.offset += int64(width)
	return next, width, nil
}

// BackByte implements UnreadByte.
func (r *Reader) BackByte(owner string) error {
	if r.offset == 0 {
		return atBeginning(owner, "UnreadByte")
	}
	r.offset--
	r.runeWidth = 0
	return nil
}

// BackRune implements UnreadRune.
func (r *Reader) BackRune(owner string) error {
	if r.offset == 0 {
		return atBeginning(owner, "UnreadRune")
	}
	if r.runeWidth == 0 {
		return failure(owner, "UnreadRune: previous operation was not ReadRune")
	}
	r.offset -= int64(r.runeWidth)
	r.runeWidth = 0
	return nil
}

// MoveTo implements Seek.
func (r *Reader) MoveTo(owner string, offset int64, whence int) (int64, error) {
	r.runeWidth = 0
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		offset += r.offset
	case io.SeekEnd:
		offset += r.Size()
	default:
		return 0, failure(owner, "Seek: invalid whence")
	}
	if offset < 0 {
		return 0, failure(owner, "Seek: negative position")
	}
	r.offset = offset
	return offset, nil
}

// Drain implements WriteTo. It passes the unread text, if any, to write, whose name is method.
func (r *Reader) Drain(owner, method string, write func(string) (int, error)) (int64, error) {
	r.runeWidth = 0
	unread := r.Unread()
	if unread == "" {
		return 0, nil
	}
	n, err := write(unread)
	if n > len(unread) {
		panic(owner + ".Reader.WriteTo: invalid " + method + " count")
	}
	r.offset += int64(n)
	if err == nil && n < len(unread) {
		err = io.ErrShortWrite
	}
	return int64(n), err
}

func failure(owner, detail string) error { return errors.New(owner + ".Reader." + detail) }

func atBeginning(owner, method string) error {
	if owner == "bytes" {
		return failure(owner, method+": at beginning of slice")
	}
	return failure(owner, method+": at beginning of string")
}
