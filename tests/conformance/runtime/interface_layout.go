// Libraries read interfaces and type descriptors through package unsafe, and find Go's layouts.
package main

import (
	"fmt"
	"reflect"
	"time"
	"unsafe"
)

type descriptor struct {
	size, pointerBytes             uintptr
	_                              uint32
	_, alignment, fieldAlign, kind uint8
}

type empty struct {
	descriptor *descriptor
	data       unsafe.Pointer
}

type withMethods struct {
	table *struct{ _, descriptor *descriptor }
	data  unsafe.Pointer
}

func open(value any) empty { return *(*empty)(unsafe.Pointer(&value)) }

type record struct {
	name  string
	count int32
}

func main() {
	for _, value := range []any{int8(1), 2.5, "s", record{}, []int{}, [3]*int{}, new(int), map[int]int{}} {
		d := open(value).descriptor
		fmt.Println(d.size, d.pointerBytes, d.alignment, d.fieldAlign, reflect.Kind(d.kind&31))
	}

	// The second word points to the value, unless the value is itself one pointer.
	number := 1234
	fmt.Println(*(*int)(open(number).data), *(*record)(open(record{"r", 5}).data))
	fmt.Println(open(&number).data == unsafe.Pointer(&number))
	fmt.Println(open(struct{ *int }{&number}).data == unsafe.Pointer(&number))

	// A reflect.Type holds the descriptor, and an interface can be put together from its words.
	fmt.Println(open(reflect.TypeOf(0)).data == unsafe.Pointer(open(0).descriptor))
	made := empty{open(0).descriptor, unsafe.Pointer(&number)}
	fmt.Println(*(*any)(unsafe.Pointer(&made)))

	var stringer fmt.Stringer = time.Minute
	words := (*withMethods)(unsafe.Pointer(&stringer))
	fmt.Println(words.table.descriptor == open(time.Minute).descriptor, *(*time.Duration)(words.data))
}
