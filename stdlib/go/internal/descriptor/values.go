package descriptor

import "unsafe"

// SliceHeader is the memory of any slice.
type SliceHeader struct {
	Data             unsafe.Pointer
	Length, Capacity int
}

// Of returns the dynamic type of a value, or nil.
func Of(value any) *Type

// Split returns the two halves of an interface value. The word is the value itself if its type
// is direct, and otherwise points to an immutable copy.
func Split(value any) (t *Type, word unsafe.Pointer)

// Join is the reverse of Split.
func Join(t *Type, word unsafe.Pointer) any

// Word returns the interface word for a copy of the value at an address.
func Word(t *Type, address unsafe.Pointer) unsafe.Pointer

// StoreWord is the reverse of Word.
func StoreWord(t *Type, address, word unsafe.Pointer)

// New allocates a zero value.
func New(t *Type) unsafe.Pointer

// NewArray allocates count zero values side by side.
func NewArray(element *Type, count int) unsafe.Pointer

// Grow gives a slice room for length elements, as append would. It keeps the slice's length.
func Grow(element *Type, slice *SliceHeader, length int)

// Move copies memory, which may overlap.
func Move(to, from unsafe.Pointer, size uintptr)

// Clear zeroes memory.
func Clear(address unsafe.Pointer, size uintptr)

// IsClear reports whether memory holds only zeros.
func IsClear(address unsafe.Pointer, size uintptr) bool

// SameBytes reports whether two stretches of memory hold the same bytes.
func SameBytes(a, b unsafe.Pointer, size uintptr) bool

// Store assigns a non-nil value to the variable of type t at an address, if their types allow it.
func Store(t *Type, address unsafe.Pointer, value any) bool {
	dynamic, word := Split(value)
	if !dynamic.AssignableTo(t) {
		return false
	}
	if t.Kind == Interface {
		*(*any)(address) = value
	} else {
		StoreWord(t, address, word)
	}
	return true
}

// MakeMap returns an empty map of type t with room for about hint entries.
func MakeMap(t *Type, hint int) unsafe.Pointer

// MapLength returns len(m).
func MapLength(m unsafe.Pointer) int {
	if m == nil {
		return 0
	}
	return *(*int)(m)
}

// MapFind returns the address of a key's element, valid until the map changes, or nil.
func MapFind(t *Type, m, key unsafe.Pointer) unsafe.Pointer

// MapStore copies an element into the map under a key.
func MapStore(t *Type, m, key, element unsafe.Pointer)

// MapDelete removes a key.
func MapDelete(t *Type, m, key unsafe.Pointer)

// MapClear removes every key.
func MapClear(m unsafe.Pointer)

// MapIterator mirrors MapIterator in runtime/memory/map.h.
type MapIterator struct {
	Key, Element unsafe.Pointer // Of the current entry; valid until the map changes.
	state        [5]unsafe.Pointer
}

// Start puts the iterator before the first entry of a map, which may be nil.
func (it *MapIterator) Start(m unsafe.Pointer)

// Next moves to the next entry, and reports whether there is one.
func (it *MapIterator) Next() bool
