package reflect

import (
	"internal/abi"
	"strconv"
)

// New types come from the same table as the compiler's, so equal types are always one descriptor.

func (t *rtype) ptrTo() *abi.Type

// SliceOf returns the type []t.
func SliceOf(t Type) Type { return toType(sliceOf(t.common())) }

// ArrayOf returns the type [length]elem. It panics if that could not fit in memory.
func ArrayOf(length int, elem Type) Type {
	if length < 0 {
		panic("reflect: negative length passed to ArrayOf")
	}
	if size := elem.Size(); size > 0 && uintptr(length) > ^uintptr(0)/size {
		panic("reflect.ArrayOf: array size would exceed virtual address space")
	}
	return toType(arrayOf(length, elem.common()))
}

// MapOf returns the type map[key]elem. The key must be comparable.
func MapOf(key, elem Type) Type {
	if !key.Comparable() {
		panic("reflect.MapOf: invalid key type " + key.String())
	}
	return toType(mapOf(key.common(), elem.common()))
}

// ChanOf returns the type of a channel of t, which must be smaller than 64 kB.
func ChanOf(dir ChanDir, t Type) Type {
	if t.Size() >= 1<<16 {
		panic("reflect.ChanOf: element size too large")
	}
	if dir < RecvDir || dir > BothDir {
		panic("reflect.ChanOf: invalid dir")
	}
	return toType(chanOf(uint8(dir), t.common()))
}

// FuncOf returns a function type. The last parameter of a variadic one is given as a slice.
func FuncOf(in, out []Type, variadic bool) Type {
	if variadic && (len(in) == 0 || in[len(in)-1].Kind() != Slice) {
		panic("reflect.FuncOf: last arg of variadic func must be slice")
	}
	if len(in)+len(out) > 128 {
		panic("reflect.FuncOf: too many arguments")
	}
	return toType(funcOf(descriptorsOf(in), descriptorsOf(out), variadic))
}

// StructOf returns the struct type with these fields, whose Offset and Index it ignores.
func StructOf(fields []StructField) Type {
	specs := make([]fieldSpec, len(fields))
	taken := map[string]bool{}
	var size uintptr
	packagePath := ""
	for i, f := range fields {
		if fault := f.fault(i); fault != "" {
			panic("reflect.StructOf: " + fault)
		}
		if limit := f.promotionLimit(i, len(fields)); limit != "" {
			panic("reflect: embedded " + limit)
		}
		if packagePath == "" {
			packagePath = f.PkgPath
		} else if f.PkgPath != "" && f.PkgPath != packagePath {
			panic("reflect.Struct: fields with different PkgPath " + packagePath + " and " + f.PkgPath)
		}
		if taken[f.Name] && f.Name != "_" {
			panic("reflect.StructOf: duplicate field " + f.Name)
		}
		taken[f.Name] = true
		size = grownSize(size, -size%uintptr(f.Type.Align())+f.Type.Size())
		specs[i] = fieldSpec{f.Name, f.PkgPath, string(f.Tag), f.Type.common(), f.Anonymous}
	}
	t := structOf(specs)
	grownSize(size, t.Size()-size) // The padding at its end counts too.
	return toType(t)
}

//minigo:additions

type fieldSpec struct {
	name, packagePath, tag string
	typ                    *abi.Type
	embedded               bool
}

func sliceOf(element *abi.Type) *abi.Type
func arrayOf(length int, element *abi.Type) *abi.Type
func mapOf(key, element *abi.Type) *abi.Type
func chanOf(direction uint8, element *abi.Type) *abi.Type
func funcOf(in, out []*abi.Type, variadic bool) *abi.Type
func structOf(fields []fieldSpec) *abi.Type

func descriptorsOf(types []Type) []*abi.Type {
	list := make([]*abi.Type, len(types))
	for i, t := range types {
		list[i] = t.common()
	}
	return list
}

func grownSize(size, more uintptr) uintptr {
	if size+more < size {
		panic("reflect.StructOf: struct size would exceed virtual address space")
	}
	return size + more
}

// promotionLimit names what keeps Go from promoting the methods of f, as field i of so many. minigo
// could, but a program that relied on it would then panic only when compiled.
func (f StructField) promotionLimit(i, count int) string {
	if !f.Anonymous {
		return ""
	}
	t := f.Type.common()
	uncommon := t.Uncommon()
	if uncommon == nil || t.Kind() == abi.Interface {
		return ""
	}
	hasMethods := uncommon.Mcount > 0
	switch {
	case i > 0 && hasMethods:
		return "type with methods not implemented if type is not first field"
	case count == 1 || !hasMethods && !t.HasName():
		return ""
	case t.Kind() == abi.Pointer:
		return "type with methods not implemented if there is more than one field"
	case t.IsDirectIface():
		return "type with methods not implemented for non-pointer type"
	}
	return ""
}

// fault says why f cannot be field i of a new struct, if it cannot.
func (f StructField) fault(i int) string {
	switch {
	case f.Name == "":
		return "field " + strconv.Itoa(i) + " has no name"
	case !isValidFieldName(f.Name):
		return "field " + strconv.Itoa(i) + " has invalid name"
	case f.Type == nil:
		return "field " + strconv.Itoa(i) + " has no type"
	case f.Anonymous && f.PkgPath != "":
		return `field "` + f.Name + `" is anonymous but has PkgPath set`
	case f.PkgPath == "" && (f.Name[0] == '_' || 'a' <= f.Name[0] && f.Name[0] <= 'z'):
		return `field "` + f.Name + `" is unexported but missing PkgPath`
	case f.Anonymous && f.Type.Kind() == Pointer:
		if kind := f.Type.Elem().Kind(); kind == Pointer || kind == Interface {
			return "illegal embedded field type " + f.Type.String()
		}
	}
	return ""
}
