// Slices and arrays that take no memory still have a length and an element type that count.
package main

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

func main() {
	fmt.Println(len(slices.Repeat(make([]struct{}, math.MaxInt/3), 3)))
	for _, value := range []any{[0]func(){}, [0]any{}, struct{ _ [0][]int }{}} {
		fmt.Println(reflect.ValueOf(value).Comparable())
	}
}
