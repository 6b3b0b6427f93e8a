// Package json converts between Go values and JSON text.
//
// A struct is an object of its exported fields, a map is an object with sorted keys, a slice or
// array is an array, []byte is a base64 string, and nil is null. A field's tag may rename it and
// add options, as in `json:"id,omitempty"`:
//
//	omitempty  leave out false, 0, nil, and anything of length zero
//	omitzero   leave out a zero value, or one whose IsZero method says so
//	string     put a boolean, number or string inside a JSON string
//
// The tag "-" hides a field.
package json

import (
	"errors"
	"strconv"
)

// A Marshaler writes its own JSON.
type Marshaler interface {
	MarshalJSON() ([]byte, error)
}

// An Unmarshaler reads its own JSON. It must copy the text if it wants to keep it.
type Unmarshaler interface {
	UnmarshalJSON([]byte) error
}

// A Number is the text of a JSON number.
type Number string

// String returns the text.
func (n Number) String() string { return string(n) }

// Float64 reads the number as a float64.
func (n Number) Float64() (float64, error) { return strconv.ParseFloat(string(n), 64) }

// Int64 reads the number as an int64.
func (n Number) Int64() (int64, error) { return strconv.ParseInt(string(n), 10, 64) }

func (n Number) valid() bool {
	return n != "" && startsNumber(n[0]) && startsNumber(n[len(n)-1]) && Valid([]byte(n))
}

func startsNumber(c byte) bool { return c == '-' || '0' <= c && c <= '9' }

// A RawMessage is JSON text that is carried along without being converted.
type RawMessage []byte

// MarshalJSON returns the text, or null if there is none.
func (m RawMessage) MarshalJSON() ([]byte, error) {
	if m == nil {
		return []byte("null"), nil
	}
	return m, nil
}

// UnmarshalJSON keeps a copy of data.
func (m *RawMessage) UnmarshalJSON(data []byte) error {
	if m == nil {
		return errors.New("json.RawMessage: UnmarshalJSON on nil pointer")
	}
	*m = append((*m)[:0], data...)
	return nil
}
