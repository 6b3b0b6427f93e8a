package base64

import (
	"io"
	"slices"
)

// NewEncoder returns a writer that passes the encoding of what it is given to w. Close writes the
// last, partial group.
func NewEncoder(enc *Encoding, w io.Writer) io.WriteCloser { return &encoder{encoding: enc, sink: w} }

type encoder struct {
	encoding *Encoding
	sink     io.Writer
	waiting  []byte
	failure  error
}

func (e *encoder) Write(p []byte) (int, error) {
	e.waiting = append(e.waiting, p...)
	if err := e.send(len(e.waiting) / 3 * 3); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (e *encoder) Close() error { return e.send(len(e.waiting)) }

func (e *encoder) send(count int) error {
	if e.failure == nil && count > 0 {
		_, e.failure = e.sink.Write(e.encoding.AppendEncode(nil, e.waiting[:count]))
	}
	e.waiting = slices.Delete(e.waiting, 0, count)
	return e.failure
}

// NewDecoder returns a reader of the bytes that r encodes.
func NewDecoder(enc *Encoding, r io.Reader) io.Reader { return &decoder{encoding: enc, source: r} }

type decoder struct {
	encoding *Encoding
	source   io.Reader
	symbols  []byte // Read, but not yet decoded.
	decoded  []byte // Not yet handed out.
	ended    error
	buffer   [1024]byte
}

func (d *decoder) Read(p []byte) (int, error) {
	for len(d.decoded) == 0 {
		if d.ended != nil {
			return 0, d.ended
		}
		d.decodeMore()
	}
	n := copy(p, d.decoded)
	d.decoded = d.decoded[n:]
	return n, nil
}

func (d *decoder) decodeMore() {
	kept := copy(d.buffer[:], d.symbols)
	n, err := d.source.Read(d.buffer[kept:])
	d.symbols = slices.DeleteFunc(d.buffer[:kept+n], func(c byte) bool { return c == '\r' || c == '\n' })
	ready := len(d.symbols) / 4 * 4
	if err == io.EOF && d.encoding.padding == NoPadding {
		ready = len(d.symbols)
	} else if err == io.EOF && ready < len(d.symbols) {
		err = io.ErrUnexpectedEOF
	}
	if d.decoded, d.ended = d.encoding.AppendDecode(nil, d.symbols[:ready]); d.ended == nil {
		d.ended = err
	}
	d.symbols = d.symbols[ready:]
}
