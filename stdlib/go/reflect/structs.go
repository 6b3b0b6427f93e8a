package reflect

import (
	"errors"
	"internal/descriptor"
	"unsafe"
)

// NumField counts the fields of a struct.
func (v Value) NumField() int {
	v.need(1<<Struct, "NumField")
	return len(v.typ.Fields)
}

// Field returns field i of a struct.
func (v Value) Field(i int) Value {
	if v.typ == nil || v.typ.Kind != descriptor.Struct {
		panic(v.misuse("Field"))
	}
	if uint(i) >= uint(len(v.typ.Fields)) {
		panic("reflect: Field index out of range")
	}
	field, f := &v.typ.Fields[i], v.flags&^hiddenEmbedding
	if field.PackagePath != "" {
		if field.Embedded {
			f |= hiddenEmbedding
		} else {
			f |= hiddenDeeply
		}
	}
	return valueAt(field.Type, unsafe.Add(v.contents(), field.Offset), f)
}

const nilEmbedding = "reflect: indirection through nil pointer to embedded struct"

// FieldByIndex follows a path of field numbers through nested structs and pointers to them.
func (v Value) FieldByIndex(index []int) Value {
	field, complete := v.follow(index, "FieldByIndex")
	if !complete {
		panic(nilEmbedding)
	}
	return field
}

// FieldByIndexErr is FieldByIndex, but a nil pointer on the way is an error, not a panic.
func (v Value) FieldByIndexErr(index []int) (Value, error) {
	field, complete := v.follow(index, "FieldByIndexErr")
	if !complete {
		return Value{}, errors.New(nilEmbedding + " field " + field.typ.Element.Name)
	}
	return field, nil
}

// follow returns the field at the end of a path, or the nil pointer that blocks the way.
func (v Value) follow(index []int, method string) (field Value, complete bool) {
	if len(index) != 1 {
		v.need(1<<Struct, method)
	}
	for depth, i := range index {
		if depth > 0 && v.Kind() == Pointer && structBehind(v.typ) != nil {
			if v.IsNil() {
				return v, false
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, true
}

// FieldByName returns the field that a selector would, or the zero Value.
func (v Value) FieldByName(name string) Value {
	v.need(1<<Struct, "FieldByName")
	return v.found(v.Type().FieldByName(name))
}

// FieldByNameFunc returns the one shallowest field whose name match accepts, or the zero Value.
func (v Value) FieldByNameFunc(match func(string) bool) Value {
	return v.found(v.Type().FieldByNameFunc(match))
}

func (v Value) found(field StructField, ok bool) Value {
	if !ok {
		return Value{}
	}
	return v.FieldByIndex(field.Index)
}
