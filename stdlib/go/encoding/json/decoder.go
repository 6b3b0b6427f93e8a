package json

import (
	"bytes"
	"io"
	"strconv"
)

// A checker is the state of a JsonChecker, which json_syntax.h declares.
type checker [162]uint64

// check goes on through data, which begins with all that it was given before.
func (c *checker) check(data []byte, last bool) verdict

// A Decoder reads JSON values, or their tokens, from a stream. It may read ahead.
type Decoder struct {
	r           io.Reader
	buffer      []byte
	next        int   // The first byte of the buffer that has not been used.
	discarded   int64 // How many bytes came before the buffer.
	checked     int64 // How many bytes have been read as parts of values.
	err         error // After which no value can be read.
	preferences preferences
	checker     checker

	place     place   // Among the tokens.
	enclosing []place // Where each open array or object began.
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{r: r} }

// UseNumber makes empty interfaces receive a Number rather than a float64.
func (dec *Decoder) UseNumber() { dec.preferences.useNumber = true }

// DisallowUnknownFields makes a key that matches no field of its struct an error.
func (dec *Decoder) DisallowUnknownFields() { dec.preferences.strictFields = true }

// Buffered returns the bytes that have been read ahead. It is valid until the next read.
func (dec *Decoder) Buffered() io.Reader { return bytes.NewReader(dec.buffer[dec.next:]) }

// InputOffset returns how many bytes of the stream have been used.
func (dec *Decoder) InputOffset() int64 { return dec.discarded + int64(dec.next) }

// Decode is Unmarshal for the next value in the stream. It returns io.EOF if there is none.
func (dec *Decoder) Decode(v any) error {
	if dec.err != nil {
		return dec.err
	}
	if err := dec.reachValue(); err != nil {
		return err
	}
	text, err := dec.readValue()
	if err != nil {
		dec.err = err
		return err
	}
	dec.place = dec.place.afterValue()
	return decode(text, v, dec.preferences)
}

// reachValue passes the comma or colon that Token has left before a value.
func (dec *Decoder) reachValue() error {
	switch dec.place {
	case afterElement:
		return dec.pass(',', beforeElement, "expected comma after array element")
	case afterKey:
		return dec.pass(':', beforeMember, "expected colon after object key")
	}
	if !dec.place.takesValue() {
		return &SyntaxError{"not at beginning of value", dec.InputOffset()}
	}
	return nil
}

func (dec *Decoder) pass(separator byte, then place, complaint string) error {
	c, err := dec.peek()
	if err != nil {
		return err
	}
	if c != separator {
		return &SyntaxError{complaint, dec.InputOffset()}
	}
	dec.next++
	dec.place = then
	return nil
}

func (dec *Decoder) readValue() ([]byte, error) {
	dec.checker = checker{}
	for err := error(nil); ; err = dec.fill() {
		unread := dec.buffer[dec.next:]
		switch v := dec.checker.check(unread, err == io.EOF); {
		case v.status == complete:
			dec.next += v.offset
			dec.checked += int64(v.offset)
			return unread[:v.offset], nil
		case v.status == invalid && v.offset < len(unread):
			return nil, &SyntaxError{v.complaint, dec.checked + int64(v.offset) + 1}
		case err == io.EOF && spaces(unread) < len(unread):
			return nil, io.ErrUnexpectedEOF
		case err != nil:
			return nil, err
		}
	}
}

// fill reads once from the stream.
func (dec *Decoder) fill() error {
	const leastRoom = 512
	if dec.next > 0 {
		dec.buffer = dec.buffer[:copy(dec.buffer, dec.buffer[dec.next:])]
		dec.discarded += int64(dec.next)
		dec.next = 0
	}
	held := len(dec.buffer)
	if cap(dec.buffer)-held < leastRoom {
		dec.buffer = append(make([]byte, 0, 2*cap(dec.buffer)+leastRoom), dec.buffer...)
	}
	count, err := dec.r.Read(dec.buffer[held:cap(dec.buffer)])
	dec.buffer = dec.buffer[:held+count]
	return err
}

func spaces(text []byte) int {
	for i, c := range text {
		if c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return i
		}
	}
	return len(text)
}

// peek moves to the next token and returns its first byte.
func (dec *Decoder) peek() (byte, error) {
	for err := error(nil); ; err = dec.fill() {
		if start := dec.next + spaces(dec.buffer[dec.next:]); start < len(dec.buffer) {
			dec.next = start
			return dec.buffer[start], nil
		}
		if err != nil {
			return 0, err
		}
	}
}

// More reports whether the current array or object, or the stream, has another element.
func (dec *Decoder) More() bool {
	c, err := dec.peek()
	return err == nil && c != ']' && c != '}'
}

// A Token is a Delim, bool, float64, Number, string or nil.
type Token any

// A Delim is one of [, ], { and }.
type Delim rune

// String returns the character.
func (d Delim) String() string { return string(d) }

// A place says which tokens may come next.
type place int

const (
	topLevel place = iota
	arrayStart
	beforeElement
	afterElement
	objectStart
	beforeKey
	afterKey
	beforeMember
	afterMember
)

func (p place) takesValue() bool { return p <= beforeElement || p == beforeMember }

func (p place) afterValue() place {
	switch p {
	case arrayStart, beforeElement:
		return afterElement
	case beforeMember:
		return afterMember
	}
	return p
}

// context ends the message about a token that may not come at p.
func (p place) context() string {
	switch p {
	case afterElement:
		return " after array element"
	case objectStart:
		return ""
	case beforeKey:
		return " looking for beginning of object key string"
	case afterKey:
		return " after object key"
	case afterMember:
		return " after object key:value pair"
	}
	return " looking for beginning of value"
}

// Token returns the next token other than a comma or colon, and checks that it may come there.
// It returns io.EOF at the end of the stream.
func (dec *Decoder) Token() (Token, error) {
	for {
		c, err := dec.peek()
		switch at := dec.place; {
		case err != nil:
			return nil, err
		case c == ',' && at == afterElement:
			dec.place = beforeElement
		case c == ',' && at == afterMember:
			dec.place = beforeKey
		case c == ':' && at == afterKey:
			dec.place = beforeMember
		default:
			return dec.token(c)
		}
		dec.next++
	}
}

func (dec *Decoder) token(c byte) (Token, error) {
	switch at := dec.place; {
	case c == '[' && at.takesValue():
		dec.enclosing, dec.place = append(dec.enclosing, at), arrayStart
	case c == '{' && at.takesValue():
		dec.enclosing, dec.place = append(dec.enclosing, at), objectStart
	case c == ']' && (at == arrayStart || at == afterElement), c == '}' && (at == objectStart || at == afterMember):
		last := len(dec.enclosing) - 1
		dec.enclosing, dec.place = dec.enclosing[:last], dec.enclosing[last].afterValue()
	case c == '"' && (at == objectStart || at == beforeKey):
		dec.place = topLevel
		key, err := dec.scalarToken()
		if dec.place = afterKey; err != nil {
			dec.place = at
		}
		return key, err
	case at.takesValue() && c != ']' && c != '}' && c != ',' && c != ':':
		return dec.scalarToken()
	default:
		return nil, &SyntaxError{"invalid character " + strconv.QuoteRune(rune(c)) + at.context(), dec.InputOffset()}
	}
	dec.next++
	return Delim(c), nil
}

func (dec *Decoder) scalarToken() (Token, error) {
	var value any
	if err := dec.Decode(&value); err != nil {
		return nil, err
	}
	return value, nil
}
