package json

import (
	"reflect"
	"strconv"
)

// A SyntaxError says why some text is not JSON.
type SyntaxError struct {
	msg    string
	Offset int64 // How many bytes had been read.
}

// Error describes the fault.
func (e *SyntaxError) Error() string { return e.msg }

// An UnmarshalTypeError is a JSON value that does not suit the Go value meant to hold it.
type UnmarshalTypeError struct {
	Value  string       // Such as "bool", "array" or "number -5".
	Type   reflect.Type // Of the Go value.
	Offset int64        // How many bytes had been read.
	Struct string       // The name of the innermost struct type on the way.
	Field  string       // The fields on the way, joined by dots.
}

// Error names both values.
func (e *UnmarshalTypeError) Error() string {
	target := "value"
	if e.Struct != "" || e.Field != "" {
		target = "struct field " + e.Struct + "." + e.Field
	}
	return "json: cannot unmarshal " + e.Value + " into Go " + target + " of type " + e.Type.String()
}

// An InvalidUnmarshalError is a destination that is not a non-nil pointer.
type InvalidUnmarshalError struct {
	Type reflect.Type
}

// Error says what the destination was.
func (e *InvalidUnmarshalError) Error() string {
	switch {
	case e.Type == nil:
		return "json: Unmarshal(nil)"
	case e.Type.Kind() == reflect.Pointer:
		return "json: Unmarshal(nil " + e.Type.String() + ")"
	}
	return "json: Unmarshal(non-pointer " + e.Type.String() + ")"
}

// An UnsupportedTypeError is a type that has no JSON form, such as a channel.
type UnsupportedTypeError struct {
	Type reflect.Type
}

// Error names the type.
func (e *UnsupportedTypeError) Error() string { return "json: unsupported type: " + e.Type.String() }

// An UnsupportedValueError is a value that has no JSON form: NaN, an infinity or a cycle.
type UnsupportedValueError struct {
	Value reflect.Value
	Str   string
}

// Error describes the value.
func (e *UnsupportedValueError) Error() string { return "json: unsupported value: " + e.Str }

// A MarshalerError is the failure of a MarshalJSON or MarshalText method.
type MarshalerError struct {
	Type       reflect.Type
	Err        error
	sourceFunc string
}

// Error names the method and its type, and gives the method's error.
func (e *MarshalerError) Error() string {
	method := e.sourceFunc
	if method == "" {
		method = "MarshalJSON"
	}
	return "json: error calling " + method + " for type " + e.Type.String() + ": " + e.Err.Error()
}

// Unwrap returns the method's error.
func (e *MarshalerError) Unwrap() error { return e.Err }

// An InvalidUTF8Error is never returned, because malformed bytes become U+FFFD. It exists for
// programs that name it.
type InvalidUTF8Error struct {
	S string
}

// Error quotes the string.
func (e *InvalidUTF8Error) Error() string {
	return "json: invalid UTF-8 in string: " + strconv.Quote(e.S)
}

// An UnmarshalFieldError is never returned, because unexported fields are ignored. It exists for
// programs that name it.
type UnmarshalFieldError struct {
	Key   string
	Type  reflect.Type
	Field reflect.StructField
}

// Error names the key and the field.
func (e *UnmarshalFieldError) Error() string {
	return "json: cannot unmarshal object key " + strconv.Quote(e.Key) + " into unexported field " +
		e.Field.Name + " of type " + e.Type.String()
}
