package hex

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// Dump lists data as `hexdump -C` does: offsets, digits and printable characters.
func Dump(data []byte) string {
	var listing strings.Builder
	d := dumper{sink: &listing}
	d.Write(data)
	d.Close()
	return listing.String()
}

// Dumper returns a writer that passes to w what Dump would return. Close finishes the last line.
func Dumper(w io.Writer) io.WriteCloser { return &dumper{sink: w} }

const lineBytes = 16

type dumper struct {
	sink      io.Writer
	offset    uint32
	printable []byte // Of the bytes in the current line.
	closed    bool
}

func (d *dumper) Write(p []byte) (int, error) {
	if d.closed {
		return 0, errors.New("encoding/hex: dumper closed")
	}
	var listing []byte
	for i, c := range p {
		if len(d.printable) == 0 {
			listing = fmt.Appendf(listing, "%08x  ", d.offset)
		}
		if c < ' ' || c > '~' {
			c = '.'
		}
		d.printable = append(d.printable, c)
		d.offset++
		listing = d.endCell(AppendEncode(listing, p[i:i+1]), len(d.printable))
	}
	if _, err := d.sink.Write(listing); err != nil {
		return 0, err
	}
	return len(p), nil
}

// endCell appends what follows the digits of a line's count-th byte.
func (d *dumper) endCell(listing []byte, count int) []byte {
	switch count {
	case lineBytes / 2:
		return append(listing, "  "...)
	case lineBytes:
		listing = fmt.Appendf(listing, "  |%s|\n", d.printable)
		d.printable = d.printable[:0]
		return listing
	}
	return append(listing, ' ')
}

func (d *dumper) Close() (err error) {
	var listing []byte
	for count := len(d.printable); len(d.printable) > 0; {
		count++
		listing = d.endCell(append(listing, "  "...), count)
	}
	if d.closed = true; listing != nil {
		_, err = d.sink.Write(listing)
	}
	return err
}
