// Package tabwriter lines up text in columns.
//
// A tab ends a cell. The cells at the same position in adjacent lines form a column, and are padded
// to one width. What follows the last tab of a line belongs to no column.
package tabwriter

import (
	"io"
	"unicode/utf8"
)

// The flags of a Writer.
const (
	FilterHTML          uint = 1 << iota // Tags have no width, and entities a width of one.
	StripEscape                          // Escape bytes are left out of the output.
	AlignRight                           // Padding goes before the text of a cell.
	DiscardEmptyColumns                  // An empty column whose cells all end in '\v' has no width.
	TabIndent                            // Empty cells at the start of a line are padded with tabs.
	Debug                                // A '|' separates the columns.
)

// Escape, on both sides of some text, stops tabs and line breaks in it from ending a cell.
const Escape = '\xff'

// A Writer holds text back until it knows how wide the columns are, so Flush must be called last.
type Writer struct {
	output io.Writer
	style  style

	lines    [][]cell
	line     []cell // The finished cells of the current line.
	cell     cell
	measured int  // How much of cell.text its width accounts for.
	closer   byte // What ends the escape, tag or entity that the text is in, or zero.
}

type cell struct {
	text    []byte
	width   int
	hardTab bool
	column  int // The width of its column, once that is known.
}

// NewWriter returns a Writer set up by Init.
func NewWriter(output io.Writer, minwidth, tabwidth, padding int, padchar byte, flags uint) *Writer {
	return new(Writer).Init(output, minwidth, tabwidth, padding, padchar, flags)
}

// Init makes b write to output. A column is wider than its widest cell by padding, and at least
// minwidth. If padchar is a tab, it counts as tabwidth wide, and text is aligned to the left.
func (b *Writer) Init(output io.Writer, minwidth, tabwidth, padding int, padchar byte, flags uint) *Writer {
	if min(minwidth, tabwidth, padding) < 0 {
		panic("negative minwidth, tabwidth, or padding")
	}
	if padchar == '\t' {
		flags &^= AlignRight
	}
	*b = Writer{output: output, style: style{minwidth, tabwidth, padding, padchar, flags}}
	return b
}

// Write takes more text. Its only errors are those of the output.
func (b *Writer) Write(buf []byte) (n int, err error) {
	for i, c := range buf {
		switch {
		case b.closer != 0:
			b.add(c)
			if c == b.closer {
				b.closeSpan()
			}
		case c == '\t', c == '\v':
			b.endCell(c == '\t')
		case c == '\n', c == '\f':
			if err := b.endLine(c == '\f'); err != nil {
				return i + 1, err
			}
		case c == Escape:
			b.openSpan(c, Escape)
		case c == '<' && b.style.has(FilterHTML):
			b.openSpan(c, '>')
		case c == '&' && b.style.has(FilterHTML):
			b.openSpan(c, ';')
		default:
			b.cell.text = append(b.cell.text, c)
		}
	}
	return len(buf), nil
}

func (b *Writer) add(c byte) {
	if c != Escape || b.closer != Escape || !b.style.has(StripEscape) {
		b.cell.text = append(b.cell.text, c)
	}
}

func (b *Writer) measure() {
	b.cell.width += utf8.RuneCount(b.cell.text[b.measured:])
	b.measured = len(b.cell.text)
}

func (b *Writer) openSpan(opener, closer byte) {
	b.measure()
	b.closer = closer
	b.add(opener)
}

func (b *Writer) closeSpan() {
	switch b.closer {
	case ';':
		b.cell.width++
	case Escape:
		if b.measure(); !b.style.has(StripEscape) {
			b.cell.width -= 2
		}
	}
	b.measured, b.closer = len(b.cell.text), 0
}

func (b *Writer) endCell(hardTab bool) {
	b.measure()
	b.cell.hardTab = hardTab
	b.line = append(b.line, b.cell)
	b.cell, b.measured = cell{}, 0
}

// endLine flushes if no column can go on: after a form feed, or a line without tabs.
func (b *Writer) endLine(formFeed bool) error {
	b.endCell(false)
	hasColumns := len(b.line) > 1
	b.lines, b.line = append(b.lines, b.line), nil
	switch {
	case formFeed && b.style.has(Debug):
		return b.flush("---\n")
	case formFeed || !hasColumns:
		return b.flush("")
	}
	return nil
}

// Flush writes all that is held back. An unfinished escape counts as finished.
func (b *Writer) Flush() error { return b.flush("") }

func (b *Writer) flush(trailer string) error {
	if len(b.cell.text) > 0 {
		b.closeUnfinishedCell()
	}
	text := append(b.style.render(append(b.lines, b.line)), trailer...)
	*b = Writer{output: b.output, style: b.style}
	if len(text) == 0 {
		return nil
	}
	n, err := b.output.Write(text)
	if err == nil && n < len(text) {
		return io.ErrShortWrite
	}
	return err
}

func (b *Writer) closeUnfinishedCell() {
	if b.closer != 0 {
		b.closeSpan()
	}
	b.endCell(false)
}
