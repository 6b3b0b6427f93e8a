package flag

import (
	"encoding"
	"errors"
	"strconv"
	"time"
)

// store keeps what was parsed, even after a failure, and shortens the error.
func store[T any](variable *T, parsed T, err error) error {
	*variable = parsed
	switch {
	case err == nil:
		return nil
	case errors.Is(err, strconv.ErrRange):
		return errors.New("value out of range")
	}
	return errors.New("parse error")
}

type stringValue string

func (v *stringValue) Set(text string) error { return store(v, stringValue(text), nil) }
func (v *stringValue) Get() any              { return string(*v) }
func (v *stringValue) String() string        { return string(*v) }
func (v *stringValue) typeName() string      { return "string" }

type boolValue bool

func (v *boolValue) Set(text string) error {
	parsed, err := strconv.ParseBool(text)
	return store(v, boolValue(parsed), err)
}

func (v *boolValue) Get() any         { return bool(*v) }
func (v *boolValue) String() string   { return strconv.FormatBool(bool(*v)) }
func (v *boolValue) IsBoolFlag() bool { return true }

type intValue int

func (v *intValue) Set(text string) error {
	parsed, err := strconv.ParseInt(text, 0, 0)
	return store(v, intValue(parsed), err)
}

func (v *intValue) Get() any         { return int(*v) }
func (v *intValue) String() string   { return strconv.Itoa(int(*v)) }
func (v *intValue) typeName() string { return "int" }

type int64Value int64

func (v *int64Value) Set(text string) error {
	parsed, err := strconv.ParseInt(text, 0, 64)
	return store(v, int64Value(parsed), err)
}

func (v *int64Value) Get() any         { return int64(*v) }
func (v *int64Value) String() string   { return strconv.FormatInt(int64(*v), 10) }
func (v *int64Value) typeName() string { return "int" }

type uintValue uint

func (v *uintValue) Set(text string) error {
	parsed, err := strconv.ParseUint(text, 0, 0)
	return store(v, uintValue(parsed), err)
}

func (v *uintValue) Get() any         { return uint(*v) }
func (v *uintValue) String() string   { return strconv.FormatUint(uint64(*v), 10) }
func (v *uintValue) typeName() string { return "uint" }

type uint64Value uint64

func (v *uint64Value) Set(text string) error {
	parsed, err := strconv.ParseUint(text, 0, 64)
	return store(v, uint64Value(parsed), err)
}

func (v *uint64Value) Get() any         { return uint64(*v) }
func (v *uint64Value) String() string   { return strconv.FormatUint(uint64(*v), 10) }
func (v *uint64Value) typeName() string { return "uint" }

type float64Value float64

func (v *float64Value) Set(text string) error {
	parsed, err := strconv.ParseFloat(text, 64)
	return store(v, float64Value(parsed), err)
}

func (v *float64Value) Get() any         { return float64(*v) }
func (v *float64Value) String() string   { return strconv.FormatFloat(float64(*v), 'g', -1, 64) }
func (v *float64Value) typeName() string { return "float" }

type durationValue time.Duration

func (v *durationValue) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	return store(v, durationValue(parsed), err)
}

func (v *durationValue) Get() any         { return time.Duration(*v) }
func (v *durationValue) String() string   { return time.Duration(*v).String() }
func (v *durationValue) typeName() string { return "duration" }

type textValue struct{ variable encoding.TextUnmarshaler }

func (v textValue) Set(text string) error { return v.variable.UnmarshalText([]byte(text)) }
func (v textValue) Get() any              { return v.variable }

func (v textValue) String() string {
	marshaler, ok := v.variable.(encoding.TextMarshaler)
	if !ok {
		return ""
	}
	text, err := marshaler.MarshalText()
	if err != nil {
		return ""
	}
	return string(text)
}

type funcValue func(string) error

func (call funcValue) Set(text string) error { return call(text) }
func (funcValue) String() string             { return "" }

type boolFuncValue func(string) error

func (call boolFuncValue) Set(text string) error { return call(text) }
func (boolFuncValue) String() string             { return "" }
func (boolFuncValue) IsBoolFlag() bool           { return true }
