package io

// A LimitedReader reads from R, and reports EOF once it has given N more bytes.
type LimitedReader struct {
	R Reader
	N int64
}

// LimitReader returns a *LimitedReader that gives at most n bytes of r.
func LimitReader(r Reader, n int64) Reader { return &LimitedReader{R: r, N: n} }

// Read reads from R and lowers N by the count.
func (l *LimitedReader) Read(p []byte) (n int, err error) {
	if l.N < 1 {
		return 0, EOF
	}
	n, err = l.R.Read(p[:min(int64(len(p)), l.N)])
	l.N -= int64(n)
	return n, err
}

// TeeReader returns a reader of r that also writes whatever it reads to w.
func TeeReader(r Reader, w Writer) Reader { return &teeReader{source: r, copy: w} }

type teeReader struct {
	source Reader
	copy   Writer
}

func (t *teeReader) Read(p []byte) (int, error) {
	n, readErr := t.source.Read(p)
	if n <= 0 {
		return n, readErr
	}
	if written, err := t.copy.Write(p[:n]); err != nil {
		return written, err
	}
	return n, readErr
}

// Discard accepts every write and keeps nothing.
var Discard Writer = discard{}

type discard struct{}

func (discard) Write(p []byte) (int, error)       { return len(p), nil }
func (discard) WriteString(s string) (int, error) { return len(s), nil }

func (discard) ReadFrom(r Reader) (total int64, err error) {
	scratch := make([]byte, 8<<10)
	for err == nil {
		var n int
		n, err = r.Read(scratch)
		total += int64(n)
	}
	if err == EOF {
		err = nil
	}
	return total, err
}

// NopCloser gives r a Close method that does nothing. A WriteTo method stays available.
func NopCloser(r Reader) ReadCloser {
	if _, pours := r.(WriterTo); pours {
		return nopCloserWriterTo{nopCloser{r}}
	}
	return nopCloser{r}
}

type nopCloser struct{ Reader }

func (nopCloser) Close() error { return nil }

type nopCloserWriterTo struct{ nopCloser }

func (c nopCloserWriterTo) WriteTo(w Writer) (int64, error) { return c.Reader.(WriterTo).WriteTo(w) }

// MultiReader returns a reader that reads each of readers to its end, in order.
func MultiReader(readers ...Reader) Reader {
	return &multiReader{pending: append([]Reader(nil), readers...)}
}

type multiReader struct{ pending []Reader }

// exhausted takes the place of a finished reader, in a list that an inner multiReader may share.
type exhausted struct{}

func (exhausted) Read([]byte) (int, error) { return 0, EOF }

func (m *multiReader) advance() {
	m.pending[0] = exhausted{}
	m.pending = m.pending[1:]
}

func (m *multiReader) Read(p []byte) (int, error) {
	for len(m.pending) > 0 {
		// A loop that keeps putting bytes back in front of a reader would build an ever longer chain.
		if inner, nested := m.pending[0].(*multiReader); nested && len(m.pending) == 1 {
			m.pending = inner.pending
			continue
		}
		n, err := m.pending[0].Read(p)
		if err != EOF {
			return n, err
		}
		m.advance()
		if n == 0 {
			continue
		}
		if len(m.pending) > 0 {
			return n, nil
		}
		return n, EOF
	}
	return 0, EOF
}

func (m *multiReader) WriteTo(w Writer) (total int64, err error) {
	buffer := make([]byte, copyBufferSize)
	for ; len(m.pending) > 0; m.advance() {
		n, err := CopyBuffer(w, m.pending[0], buffer)
		total += n
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

// MultiWriter returns a writer that repeats each write to all of writers, until one fails.
func MultiWriter(writers ...Writer) Writer {
	return &multiWriter{targets: append([]Writer(nil), writers...)}
}

type multiWriter struct{ targets []Writer }

func (m *multiWriter) Write(p []byte) (int, error) {
	return m.each(len(p), func(w Writer) (int, error) { return w.Write(p) })
}

func (m *multiWriter) WriteString(s string) (int, error) {
	return m.each(len(s), func(w Writer) (int, error) { return WriteString(w, s) })
}

func (m *multiWriter) each(size int, write func(Writer) (int, error)) (int, error) {
	for _, target := range m.targets {
		n, err := write(target)
		if err == nil && n != size {
			err = ErrShortWrite
		}
		if err != nil {
			return n, err
		}
	}
	return size, nil
}
