// The functions of package unsafe check their arguments too.
package main

import "unsafe"

type inner struct{ x int }
type outer struct{ *inner }

func (outer) method() {}

func generic[T any](t T) {
	const _ = unsafe.Sizeof(t)
}

func main() {
	var o outer
	var huge [1 << 62]int64
	_ = unsafe.Sizeof(int)
	_ = unsafe.Sizeof(nil)
	_ = unsafe.Sizeof(huge)
	_ = unsafe.Offsetof(o)
	_ = unsafe.Offsetof(o.x)
	_ = unsafe.Offsetof(o.method)
	_ = unsafe.Add(&o, 1)
	_ = unsafe.Add(nil, 1.5)
	_ = unsafe.Slice(o, 1)
	_ = unsafe.Slice(&o, -1)
	_ = unsafe.SliceData(o)
	_ = unsafe.String(&o, 1)
	_ = unsafe.StringData(1)
}
