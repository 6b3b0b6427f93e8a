package reflect

import (
	"internal/descriptor"
	"iter"
	"strconv"
)

// A StructField describes one field of a struct type.
type StructField struct {
	Name      string
	PkgPath   string // Of the package that declares an unexported field; otherwise empty.
	Type      Type
	Tag       StructTag
	Offset    uintptr // Within the struct that declares the field.
	Index     []int   // The path for FieldByIndex.
	Anonymous bool    // Whether the field is embedded.
}

// IsExported reports whether other packages may use the field.
func (f StructField) IsExported() bool { return f.PkgPath == "" }

func describeField(f *descriptor.Field, index []int) StructField {
	return StructField{f.Name, f.PackagePath, typeOf(f.Type), StructTag(f.Tag), f.Offset, index, f.Embedded}
}

func (t *rtype) NumField() int { return len(t.need(1<<Struct, "NumField of non-struct").Fields) }

func (t *rtype) Field(i int) StructField {
	fields := t.need(1<<Struct, "Field of non-struct").Fields
	if uint(i) >= uint(len(fields)) {
		panic("reflect: Field index out of bounds")
	}
	return describeField(&fields[i], []int{i})
}

func (t *rtype) Fields() iter.Seq[StructField] {
	return each(len(t.need(1<<Struct, "Fields of non-struct").Fields), t.Field)
}

func (t *rtype) FieldByIndex(index []int) StructField {
	t.need(1<<Struct, "FieldByIndex of non-struct")
	field := StructField{Type: t}
	for _, i := range index {
		holder := field.Type
		if inner := structBehind(holder.descriptor()); inner != nil {
			holder = typeOf(inner)
		}
		field = holder.Field(i)
	}
	return field
}

// structBehind returns the struct that t is or points to, or nil.
func structBehind(t *descriptor.Type) *descriptor.Type {
	if t.Kind == descriptor.Pointer {
		t = t.Element
	}
	if t.Kind != descriptor.Struct {
		return nil
	}
	return t
}

func (t *rtype) FieldByName(name string) (StructField, bool) {
	fields := t.need(1<<Struct, "FieldByName of non-struct").Fields
	for i := range fields {
		if fields[i].Name == name {
			return describeField(&fields[i], []int{i}), true
		}
	}
	return t.FieldByNameFunc(func(candidate string) bool { return candidate == name })
}

// An embedding is a struct whose fields are promoted, and the path that leads to it.
type embedding struct {
	holder    *descriptor.Type
	path      []int
	ambiguous bool // Another path of the same length leads to it too.
}

func extendPath(path []int, i int) []int { return append(path[:len(path):len(path)], i) }

func (t *rtype) FieldByNameFunc(match func(string) bool) (StructField, bool) {
	level := []*embedding{{holder: t.need(1<<Struct, "FieldByNameFunc of non-struct")}}
	seen := map[*descriptor.Type]*embedding{&t.d: level[0]}
	for len(level) > 0 {
		var found StructField
		var deeper []*embedding
		for _, e := range level {
			for i := range e.holder.Fields {
				field := &e.holder.Fields[i]
				if match(field.Name) {
					if found.Type != nil || e.ambiguous {
						return StructField{}, false
					}
					found = describeField(field, extendPath(e.path, i))
				}
				inner := structBehind(field.Type)
				if !field.Embedded || inner == nil {
					continue
				}
				if earlier := seen[inner]; earlier == nil {
					seen[inner] = &embedding{inner, extendPath(e.path, i), e.ambiguous}
					deeper = append(deeper, seen[inner])
				} else if len(earlier.path) > len(e.path) {
					earlier.ambiguous = true
				}
			}
		}
		if found.Type != nil {
			return found, true
		}
		level = deeper
	}
	return StructField{}, false
}

// VisibleFields returns every field of a struct that a selector can name, promoted and
// unexported ones included, each embedded field followed by those that it promotes.
func VisibleFields(t Type) []StructField {
	if t == nil {
		panic("reflect: VisibleFields(nil)")
	}
	if t.Kind() != Struct {
		panic("reflect.VisibleFields of non-struct type")
	}
	all := appendNestedFields(nil, t.descriptor(), nil, map[*descriptor.Type]bool{})
	type claim struct{ depth, count int }
	claims := map[string]claim{}
	for _, field := range all {
		if best, ok := claims[field.Name]; !ok || len(field.Index) < best.depth {
			claims[field.Name] = claim{len(field.Index), 1}
		} else if len(field.Index) == best.depth {
			claims[field.Name] = claim{best.depth, best.count + 1}
		}
	}
	visible := []StructField{}
	for _, field := range all {
		if claims[field.Name] == (claim{len(field.Index), 1}) {
			visible = append(visible, field)
		}
	}
	return visible
}

func appendNestedFields(all []StructField, holder *descriptor.Type, path []int, open map[*descriptor.Type]bool) []StructField {
	open[holder] = true
	for i := range holder.Fields {
		field, index := &holder.Fields[i], extendPath(path, i)
		all = append(all, describeField(field, index))
		if inner := structBehind(field.Type); field.Embedded && inner != nil && !open[inner] {
			all = appendNestedFields(all, inner, index, open)
		}
	}
	open[holder] = false
	return all
}

// A StructTag is a field's tag, by convention a list such as `json:"id" db:"user_id"`.
type StructTag string

// Get returns the value of a key, or "" if there is none.
func (tag StructTag) Get(key string) string {
	value, _ := tag.Lookup(key)
	return value
}

// Lookup is Get, but tells an empty value from a missing one.
func (tag StructTag) Lookup(key string) (value string, ok bool) {
	for start := 0; start < len(tag); {
		if tag[start] == ' ' {
			start++
			continue
		}
		colon, end := tag.pairAt(start)
		if end < 0 {
			break
		}
		if string(tag[start:colon]) == key {
			value, err := strconv.Unquote(string(tag[colon+1 : end]))
			return value, err == nil
		}
		start = end
	}
	return "", false
}

// pairAt finds the colon and the end of a key:"value" pair. The end is -1 if it is malformed.
func (tag StructTag) pairAt(start int) (colon, end int) {
	for colon = start; colon < len(tag) && tag[colon] != ':'; colon++ {
		if c := tag[colon]; c <= ' ' || c == '"' || c == 0x7f {
			return 0, -1
		}
	}
	if colon == start || colon+1 >= len(tag) || tag[colon+1] != '"' {
		return 0, -1
	}
	for i := colon + 2; i < len(tag); i++ {
		switch tag[i] {
		case '\\':
			i++
		case '"':
			return colon, i + 1
		}
	}
	return 0, -1
}
