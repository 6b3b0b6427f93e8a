// Package unsafe sees Go's own layout, and new takes a value as well as a type.
package main

import (
	"fmt"
	"unsafe"
)

type record struct {
	flag  bool
	count int32
	name  string
}

func main() {
	r := new(record{true, 7, "seven"})
	count := (*int32)(unsafe.Add(unsafe.Pointer(r), unsafe.Offsetof(r.count)))
	*count++
	bytes := unsafe.Slice(unsafe.StringData(r.name), 3)
	fmt.Println(*r, unsafe.Sizeof(*r), unsafe.Alignof(r.count), bytes, *new(2.5))
	fmt.Println(unsafe.String(unsafe.SliceData(bytes), 2), unsafe.Slice((*int)(nil), 0) == nil)
	defer func() { fmt.Println(recover()) }()
	_ = unsafe.Slice((*int)(nil), *count)
}
