// Package maps is the view that package reflect has of minigo's maps: see runtime/memory/map.h.
package maps

//minigo:omit *

import (
	"internal/abi"
	"unsafe"
)

const Use64BitHash = true

// A Map is what a map value points to.
type Map struct{ _ uint64 }

// An Iter begins as a runtime::MapIterator does.
type Iter struct {
	key, elem unsafe.Pointer
	m         *Map
	_         unsafe.Pointer
	_         [3]uint64

	started bool
}

// Init places the iterator before the first entry of m, which may be nil.
func (it *Iter) Init(_ *abi.MapType, m *Map) {
	it.start(m)
	it.started = true
}

func (it *Iter) start(m *Map)

// Next moves to another entry. After the last, Key is nil.
func (it *Iter) Next()

func (it *Iter) Initialized() bool    { return it.started }
func (it *Iter) Map() *Map            { return it.m }
func (it *Iter) Key() unsafe.Pointer  { return it.key }
func (it *Iter) Elem() unsafe.Pointer { return it.elem }
