package flag

import (
	"encoding"
	"fmt"
	"reflect"
	"time"
)

// Func defines a flag that calls fn with its value each time it is given.
func (f *FlagSet) Func(name, usage string, fn func(string) error) { f.Var(funcValue(fn), name, usage) }

// BoolFunc is Func for a flag that needs no value.
func (f *FlagSet) BoolFunc(name, usage string, fn func(string) error) {
	f.Var(boolFuncValue(fn), name, usage)
}

// TextVar defines a flag that is parsed by p, which must point to a variable of value's type.
func (f *FlagSet) TextVar(p encoding.TextUnmarshaler, name string, value encoding.TextMarshaler, usage string) {
	variable, initial := reflect.ValueOf(p), reflect.Indirect(reflect.ValueOf(value))
	if variable.Kind() != reflect.Pointer {
		panic("variable value type must be a pointer")
	}
	if variable = variable.Elem(); initial.Type() != variable.Type() {
		panic(fmt.Sprintf("default type does not match variable type: %v != %v", initial.Type(), variable.Type()))
	}
	variable.Set(initial)
	f.Var(textValue{p}, name, usage)
}

// BoolVar defines a flag of type bool that is kept in *p.
func (f *FlagSet) BoolVar(p *bool, name string, value bool, usage string) {
	*p = value
	f.Var((*boolValue)(p), name, usage)
}

// Bool defines a flag of type bool, and returns where it is kept.
func (f *FlagSet) Bool(name string, value bool, usage string) *bool {
	f.BoolVar(&value, name, value, usage)
	return &value
}

// IntVar defines a flag of type int that is kept in *p.
func (f *FlagSet) IntVar(p *int, name string, value int, usage string) {
	*p = value
	f.Var((*intValue)(p), name, usage)
}

// Int defines a flag of type int, and returns where it is kept.
func (f *FlagSet) Int(name string, value int, usage string) *int {
	f.IntVar(&value, name, value, usage)
	return &value
}

// Int64Var defines a flag of type int64 that is kept in *p.
func (f *FlagSet) Int64Var(p *int64, name string, value int64, usage string) {
	*p = value
	f.Var((*int64Value)(p), name, usage)
}

// Int64 defines a flag of type int64, and returns where it is kept.
func (f *FlagSet) Int64(name string, value int64, usage string) *int64 {
	f.Int64Var(&value, name, value, usage)
	return &value
}

// UintVar defines a flag of type uint that is kept in *p.
func (f *FlagSet) UintVar(p *uint, name string, value uint, usage string) {
	*p = value
	f.Var((*uintValue)(p), name, usage)
}

// Uint defines a flag of type uint, and returns where it is kept.
func (f *FlagSet) Uint(name string, value uint, usage string) *uint {
	f.UintVar(&value, name, value, usage)
	return &value
}

// Uint64Var defines a flag of type uint64 that is kept in *p.
func (f *FlagSet) Uint64Var(p *uint64, name string, value uint64, usage string) {
	*p = value
	f.Var((*uint64Value)(p), name, usage)
}

// Uint64 defines a flag of type uint64, and returns where it is kept.
func (f *FlagSet) Uint64(name string, value uint64, usage string) *uint64 {
	f.Uint64Var(&value, name, value, usage)
	return &value
}

// Float64Var defines a flag of type float64 that is kept in *p.
func (f *FlagSet) Float64Var(p *float64, name string, value float64, usage string) {
	*p = value
	f.Var((*float64Value)(p), name, usage)
}

// Float64 defines a flag of type float64, and returns where it is kept.
func (f *FlagSet) Float64(name string, value float64, usage string) *float64 {
	f.Float64Var(&value, name, value, usage)
	return &value
}

// StringVar defines a flag of type string that is kept in *p.
func (f *FlagSet) StringVar(p *string, name string, value string, usage string) {
	*p = value
	f.Var((*stringValue)(p), name, usage)
}

// String defines a flag of type string, and returns where it is kept.
func (f *FlagSet) String(name string, value string, usage string) *string {
	f.StringVar(&value, name, value, usage)
	return &value
}

// DurationVar defines a flag of type time.Duration that is kept in *p.
func (f *FlagSet) DurationVar(p *time.Duration, name string, value time.Duration, usage string) {
	*p = value
	f.Var((*durationValue)(p), name, usage)
}

// Duration defines a flag of type time.Duration, and returns where it is kept.
func (f *FlagSet) Duration(name string, value time.Duration, usage string) *time.Duration {
	f.DurationVar(&value, name, value, usage)
	return &value
}
