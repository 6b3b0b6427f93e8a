package reflect

import (
	"internal/descriptor"
	"strconv"
	"unicode"
)

// PointerTo returns the type *t.
func PointerTo(t Type) Type { return typeOf(descriptor.PointerTo(t.descriptor())) }

// PtrTo is an older name for PointerTo.
func PtrTo(t Type) Type { return PointerTo(t) }

// SliceOf returns the type []t.
func SliceOf(t Type) Type { return typeOf(descriptor.SliceOf(t.descriptor())) }

// ArrayOf returns the type [length]elem.
func ArrayOf(length int, elem Type) Type {
	if length < 0 {
		panic("reflect: negative length passed to ArrayOf")
	}
	if size := elem.Size(); size > 0 && uintptr(length) > ^uintptr(0)/size {
		panic("reflect.ArrayOf: array size would exceed virtual address space")
	}
	return typeOf(descriptor.ArrayOf(length, elem.descriptor()))
}

// MapOf returns the type map[key]elem. The key must be comparable.
func MapOf(key, elem Type) Type {
	if !key.Comparable() {
		panic("reflect.MapOf: invalid key type " + key.String())
	}
	return typeOf(descriptor.MapOf(key.descriptor(), elem.descriptor()))
}

// ChanOf returns the type of a channel of t, which must be smaller than 64 kB.
func ChanOf(dir ChanDir, t Type) Type {
	if t.Size() >= 1<<16 {
		panic("reflect.ChanOf: element size too large")
	}
	if dir < RecvDir || dir > BothDir {
		panic("reflect.ChanOf: invalid dir")
	}
	return typeOf(descriptor.ChanOf(uint8(dir), t.descriptor()))
}

// FuncOf returns a function type. The last parameter of a variadic one is given as a slice.
func FuncOf(in, out []Type, variadic bool) Type {
	if variadic && (len(in) == 0 || in[len(in)-1].Kind() != Slice) {
		panic("reflect.FuncOf: last arg of variadic func must be slice")
	}
	if len(in)+len(out) > 128 {
		panic("reflect.FuncOf: too many arguments")
	}
	return typeOf(descriptor.FuncOf(descriptorsOf(in), descriptorsOf(out), variadic))
}

func descriptorsOf(types []Type) []*descriptor.Type {
	list := make([]*descriptor.Type, len(types))
	for i, t := range types {
		list[i] = t.descriptor()
	}
	return list
}

// StructOf returns the struct type with these fields, whose Offset and Index it ignores.
func StructOf(fields []StructField) Type {
	list := make([]descriptor.Field, len(fields))
	taken := map[string]bool{}
	var size uintptr
	for i, f := range fields {
		if fault := f.fault(i); fault != "" {
			panic("reflect.StructOf: " + fault)
		}
		if taken[f.Name] && f.Name != "_" {
			panic("reflect.StructOf: duplicate field " + f.Name)
		}
		taken[f.Name] = true
		if size += f.Type.Size(); size < f.Type.Size() {
			panic("reflect.StructOf: struct size would exceed virtual address space")
		}
		list[i] = descriptor.Field{Name: f.Name, PackagePath: f.PkgPath, Tag: string(f.Tag),
			Type: f.Type.descriptor(), Embedded: f.Anonymous}
	}
	return typeOf(descriptor.StructOf(list))
}

// fault says why f cannot be field i of a new struct, if it cannot.
func (f StructField) fault(i int) string {
	switch {
	case f.Name == "":
		return "field " + strconv.Itoa(i) + " has no name"
	case !isIdentifier(f.Name):
		return "field " + strconv.Itoa(i) + " has invalid name"
	case f.Type == nil:
		return "field " + strconv.Itoa(i) + " has no type"
	case f.Anonymous && f.PkgPath != "":
		return `field "` + f.Name + `" is anonymous but has PkgPath set`
	case f.PkgPath == "" && (f.Name[0] == '_' || 'a' <= f.Name[0] && f.Name[0] <= 'z'):
		return `field "` + f.Name + `" is unexported but missing PkgPath`
	case f.Anonymous && f.Type.Kind() == Pointer && kindSet(1<<Pointer|1<<Interface).has(f.Type.Elem().Kind()):
		return "illegal embedded field type " + f.Type.String()
	}
	return ""
}

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return true
}
