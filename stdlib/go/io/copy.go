package io

import "errors"

const (
	copyBufferSize    = 32 << 10
	firstReadAllGuess = 512
)

var errInvalidWrite error = errors.New("invalid write result")

// WriteString writes s to w, through w's own WriteString if it has one.
func WriteString(w Writer, s string) (n int, err error) {
	if direct, ok := w.(StringWriter); ok {
		return direct.WriteString(s)
	}
	return w.Write([]byte(s))
}

// ReadAtLeast reads into buf until it holds min bytes. If input ends sooner, the error is EOF
// when nothing came and ErrUnexpectedEOF otherwise.
func ReadAtLeast(r Reader, buf []byte, min int) (n int, err error) {
	if min > len(buf) {
		return 0, ErrShortBuffer
	}
	for n < min {
		got, err := r.Read(buf[n:])
		n += got
		if err == nil || n >= min {
			continue
		}
		if err == EOF && n > 0 {
			return n, ErrUnexpectedEOF
		}
		return n, err
	}
	return n, nil
}

// ReadFull fills buf, with the errors of ReadAtLeast.
func ReadFull(r Reader, buf []byte) (n int, err error) {
	return ReadAtLeast(r, buf, len(buf))
}

// ReadAll returns everything that r has left. Reaching EOF is no error.
func ReadAll(r Reader) ([]byte, error) {
	data := make([]byte, firstReadAllGuess)
	filled := 0
	for {
		n, err := r.Read(data[filled:])
		filled += n
		if err == EOF {
			return data[:filled], nil
		}
		if err != nil {
			return data[:filled], err
		}
		if filled == len(data) {
			larger := make([]byte, 2*filled)
			copy(larger, data)
			data = larger
		}
	}
}

// Copy moves everything from src to dst and returns the count. Reaching EOF is no error.
func Copy(dst Writer, src Reader) (written int64, err error) {
	return CopyBuffer(dst, src, nil)
}

// CopyN moves n bytes from src to dst. The error is nil exactly when all were moved.
func CopyN(dst Writer, src Reader, n int64) (written int64, err error) {
	written, err = Copy(dst, &LimitedReader{src, n})
	switch {
	case written == n:
		err = nil
	case err == nil && written < n:
		err = EOF
	}
	return written, err
}

// CopyBuffer is Copy with a buffer of the caller's, which may be nil but not empty.
func CopyBuffer(dst Writer, src Reader, buf []byte) (written int64, err error) {
	if buf != nil && len(buf) == 0 {
		panic("empty buffer in CopyBuffer")
	}
	if source, ok := src.(WriterTo); ok {
		return source.WriteTo(dst)
	}
	if sink, ok := dst.(ReaderFrom); ok {
		return sink.ReadFrom(src)
	}
	if buf == nil {
		size := int64(copyBufferSize)
		if limited, ok := src.(*LimitedReader); ok {
			size = max(1, min(size, limited.N))
		}
		buf = make([]byte, size)
	}
	for err == nil {
		var n int
		if n, err = src.Read(buf); n > 0 {
			taken, writeErr := writeChecked(dst, buf[:n])
			written += int64(taken)
			if writeErr != nil {
				return written, writeErr
			}
		}
	}
	if err == EOF {
		err = nil
	}
	return written, err
}

// writeChecked holds a writer to its contract: a sensible count, and an error if it is short.
func writeChecked(w Writer, p []byte) (int, error) {
	n, err := w.Write(p)
	possible := 0 <= n && n <= len(p)
	if !possible {
		n = 0
	}
	switch {
	case err != nil:
		return n, err
	case !possible:
		return n, errInvalidWrite
	case n < len(p):
		return n, ErrShortWrite
	}
	return n, nil
}
