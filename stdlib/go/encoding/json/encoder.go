package json

import "io"

// An Encoder writes JSON values to a stream, one to a line.
type Encoder struct {
	w              io.Writer
	err            error // Of the writer, after which nothing more is written.
	escapeHTML     bool
	prefix, indent string
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, escapeHTML: true} }

// SetIndent makes later values look as Indent leaves them. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are escaped in strings, as they are at first.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.escapeHTML = on }

// Encode writes what Marshal returns for v, and a newline.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	text, err := encode(v, enc.escapeHTML)
	if err != nil {
		return err
	}
	if enc.prefix != "" || enc.indent != "" {
		text = appendIndented(nil, text, enc.prefix, enc.indent)
	}
	_, enc.err = enc.w.Write(append(text, '\n'))
	return enc.err
}
