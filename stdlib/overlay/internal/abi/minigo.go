package abi

import "unsafe"

// A descriptor's methods are listed when somebody first asks: see runtime/memory/abi.h.
func (t *Type) Uncommon() *UncommonType

func (t *FuncType) InSlice() []*Type  { return (*funcTypeWithLists)(unsafe.Pointer(t)).in }
func (t *FuncType) OutSlice() []*Type { return (*funcTypeWithLists)(unsafe.Pointer(t)).out }

func TypeOf(a any) *Type

// Whatever has its address taken is on the heap already.
func EscapeNonString[T any](v T) {}

func EscapeToResultNonString[T any](v T) T { return v }

//minigo:additions

type funcTypeWithLists struct {
	FuncType
	in, out []*Type
}
