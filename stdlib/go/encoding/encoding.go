// Package encoding declares the interfaces by which a type chooses its own form as bytes or
// as text. Encoders such as encoding/json look for them.
package encoding

// A BinaryMarshaler gives its value as bytes.
type BinaryMarshaler interface {
	MarshalBinary() (data []byte, err error)
}

// A BinaryUnmarshaler sets its value from bytes, which it must copy to keep.
type BinaryUnmarshaler interface {
	UnmarshalBinary(data []byte) error
}

// A BinaryAppender adds its value, as bytes, to the end of a buffer.
type BinaryAppender interface {
	AppendBinary(b []byte) ([]byte, error)
}

// A TextMarshaler gives its value as UTF-8 text.
type TextMarshaler interface {
	MarshalText() (text []byte, err error)
}

// A TextUnmarshaler sets its value from text, which it must copy to keep.
type TextUnmarshaler interface {
	UnmarshalText(text []byte) error
}

// A TextAppender adds its value, as text, to the end of a buffer.
type TextAppender interface {
	AppendText(b []byte) ([]byte, error)
}
