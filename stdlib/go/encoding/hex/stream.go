package hex

import "io"

// NewEncoder returns a writer that passes the digits of what it is given to w.
func NewEncoder(w io.Writer) io.Writer { return &encoder{sink: w} }

type encoder struct {
	sink    io.Writer
	failure error
}

func (e *encoder) Write(p []byte) (n int, err error) {
	if e.failure == nil && len(p) > 0 {
		n, e.failure = e.sink.Write(AppendEncode(nil, p))
	}
	return DecodedLen(n), e.failure
}

// NewDecoder returns a reader of the bytes that the digits in r encode.
func NewDecoder(r io.Reader) io.Reader { return &decoder{source: r} }

type decoder struct {
	source io.Reader
	digits []byte // Read, but not yet decoded.
	ended  error
	buffer [1024]byte
}

func (d *decoder) Read(p []byte) (int, error) {
	if len(d.digits) < 2 && d.ended == nil {
		kept := copy(d.buffer[:], d.digits)
		n, err := d.source.Read(d.buffer[kept:])
		d.digits, d.ended = d.buffer[:kept+n], err
	}
	n, err := Decode(p, d.digits[:2*min(len(p), len(d.digits)/2)])
	if d.digits = d.digits[2*n:]; err == nil && len(d.digits) == 1 && d.ended == io.EOF {
		if _, err = Decode(nil, d.digits); err == ErrLength {
			err = io.ErrUnexpectedEOF
		}
	}
	if err != nil {
		d.digits, d.ended = nil, err
	}
	if len(d.digits) >= 2 {
		return n, nil
	}
	return n, d.ended
}
