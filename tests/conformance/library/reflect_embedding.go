// reflect.StructOf promotes the methods of an embedded field only in the cases that Go can.
package main

import (
	"fmt"
	"reflect"
	"strings"
	"time"
)

type table map[int]int

func try(fields ...reflect.StructField) {
	defer func() {
		if reason := recover(); reason != nil {
			fmt.Println(reason)
		}
	}()
	_, isPromoted := reflect.StructOf(fields).MethodByName("String")
	fmt.Println(isPromoted)
}

func main() {
	plain := reflect.StructField{Name: "Plain", Type: reflect.TypeFor[int]()}
	for _, t := range []reflect.Type{
		reflect.TypeFor[time.Duration](), reflect.TypeFor[*strings.Builder](),
		reflect.TypeFor[table](), reflect.TypeFor[*int](), reflect.TypeFor[fmt.Stringer](),
	} {
		embedded := reflect.StructField{Name: "Embedded", Type: t, Anonymous: true}
		try(embedded)
		try(embedded, plain)
		try(plain, embedded)
	}
}
