package abi

import "unsafe"

// A descriptor's methods are listed when somebody first asks: see runtime/memory/abi.h.
func (t *Type) Uncommon() *UncommonType

func (t *FuncType) InSlice() []*Type  { return (*funcTypeWithLists)(unsafe.Pointer(t)).in }
func (t *FuncType) OutSlice() []*Type { return (*funcTypeWithLists)(unsafe.Pointer(t)).out }

// Go's compiler knows these two. Treating strings like other pointers is safe, and only slower.

func EscapeNonString[T any](v T) { Escape(v) }

func EscapeToResultNonString[T any](v T) T { return v }

//minigo:additions

type funcTypeWithLists struct {
	FuncType
	in, out []*Type
}
