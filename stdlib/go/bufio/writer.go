package bufio

import (
	"internal/text"
	"io"
	"unicode/utf8"
)

// A Writer gathers small writes, and passes them to a sink in large pieces. Call Flush at the end.
// Once the sink has failed, every later call returns that error.
type Writer struct {
	sink     io.Writer
	gathered []byte // Its capacity is the buffer's size.
	failure  error
}

// NewWriter returns a Writer with a buffer of the default size.
func NewWriter(w io.Writer) *Writer { return NewWriterSize(w, defaultSize) }

// NewWriterSize returns a Writer whose buffer holds at least size bytes: w itself, if it is one.
func NewWriterSize(w io.Writer, size int) *Writer {
	if existing, ok := w.(*Writer); ok && existing.Size() >= size {
		return existing
	}
	if size < 1 {
		size = defaultSize
	}
	return &Writer{sink: w, gathered: make([]byte, 0, size)}
}

// Reset drops what is buffered, forgets any error, and makes w the sink.
func (b *Writer) Reset(w io.Writer) {
	if w == io.Writer(b) {
		return // A Writer that fed itself would recurse for ever.
	}
	if b.gathered == nil {
		b.gathered = make([]byte, 0, defaultSize)
	}
	*b = Writer{sink: w, gathered: b.gathered[:0]}
}

// Size returns the size of the buffer.
func (b *Writer) Size() int { return cap(b.gathered) }

// Buffered returns how many bytes wait for the next Flush.
func (b *Writer) Buffered() int { return len(b.gathered) }

// Available returns how much room is left in the buffer.
func (b *Writer) Available() int { return cap(b.gathered) - len(b.gathered) }

// AvailableBuffer returns that room as an empty slice, to append to and then pass to Write.
func (b *Writer) AvailableBuffer() []byte { return b.gathered[len(b.gathered):] }

// Flush passes what is buffered to the sink.
func (b *Writer) Flush() error {
	if b.failure == nil && len(b.gathered) > 0 {
		var n int
		if n, b.failure = b.sink.Write(b.gathered); b.failure == nil && n < len(b.gathered) {
			b.failure = io.ErrShortWrite
		}
		unsent := b.gathered[min(max(n, 0), len(b.gathered)):]
		b.gathered = append(b.gathered[:0], unsent...)
	}
	return b.failure
}

// Write buffers p. If it takes less than all of it, the error says why.
func (b *Writer) Write(p []byte) (nn int, err error) {
	if len(b.gathered)+len(p) > cap(b.gathered) || b.failure != nil {
		return b.spill(text.View(p), func(rest string) (int, error) {
			return b.sink.Write(p[len(p)-len(rest):])
		})
	}
	b.gathered = append(b.gathered, p...)
	return len(p), nil
}

// WriteString is Write for a string.
func (b *Writer) WriteString(s string) (int, error) {
	if len(b.gathered)+len(s) > cap(b.gathered) || b.failure != nil {
		if sink, ok := b.sink.(io.StringWriter); ok {
			return b.spill(s, sink.WriteString)
		}
		return b.spill(s, nil)
	}
	b.gathered = append(b.gathered, s...)
	return len(s), nil
}

// spill writes s, which does not fit. While the buffer is empty, bypass (if any) saves a copy.
func (b *Writer) spill(s string, bypass func(string) (int, error)) (taken int, err error) {
	for b.failure == nil {
		rest, n := s[taken:], b.Available()
		switch {
		case len(rest) <= n:
			b.gathered = append(b.gathered, rest...)
			return len(s), nil
		case len(b.gathered) == 0 && bypass != nil:
			n, b.failure = bypass(rest)
		default:
			b.gathered = append(b.gathered, rest[:n]...)
			b.Flush()
		}
		taken += n
	}
	return taken, b.failure
}

// WriteByte buffers c.
func (b *Writer) WriteByte(c byte) error {
	if len(b.gathered) == cap(b.gathered) || b.failure != nil {
		if err := b.Flush(); err != nil {
			return err
		}
	}
	b.gathered = append(b.gathered, c)
	return nil
}

// WriteRune buffers the encoding of r, and returns its width.
func (b *Writer) WriteRune(r rune) (size int, err error) {
	if uint32(r) >= utf8.RuneSelf {
		if b.Available() < utf8.UTFMax {
			b.Flush() // So that the sink does not get half a rune.
		}
		return b.Write(utf8.AppendRune(b.AvailableBuffer(), r))
	}
	if err = b.WriteByte(byte(r)); err != nil {
		return 0, err
	}
	return 1, nil
}

// ReadFrom writes everything that r has. Once the buffer is empty, a sink that has a ReadFrom of
// its own takes over.
func (b *Writer) ReadFrom(r io.Reader) (n int64, err error) {
	sink, canRead := b.sink.(io.ReaderFrom)
	for emptyReads := 0; b.failure == nil; {
		if canRead && len(b.gathered) == 0 {
			var more int64
			more, b.failure = sink.ReadFrom(r)
			return n + more, b.failure
		}
		end := len(b.gathered)
		if end == cap(b.gathered) {
			b.Flush()
			continue
		}
		count, err := r.Read(b.gathered[end:cap(b.gathered)])
		b.gathered = b.gathered[:end+count]
		n += int64(count)
		switch {
		case err == io.EOF && b.Available() == 0:
			return n, b.Flush()
		case err == io.EOF:
			return n, nil
		case err != nil:
			return n, err
		case count > 0:
			emptyReads = 0
		default:
			if emptyReads++; emptyReads == maxEmptyReads {
				return n, io.ErrNoProgress
			}
		}
	}
	return n, b.failure
}

// A ReadWriter joins a Reader and a Writer into an io.ReadWriter.
type ReadWriter struct {
	*Reader
	*Writer
}

// NewReadWriter returns a ReadWriter that reads from r and writes to w.
func NewReadWriter(r *Reader, w *Writer) *ReadWriter { return &ReadWriter{Reader: r, Writer: w} }
