// Reflection sends, receives and selects on the same channels as ordinary code.
package main

import (
	"fmt"
	"reflect"
)

func main() {
	small := make(chan int8, 1)
	v := reflect.ValueOf(small)
	fmt.Println(v.TrySend(reflect.ValueOf(int8(-1))), v.TrySend(reflect.ValueOf(int8(2))), v.Len(), v.Cap(), int(<-small))
	fmt.Println(v.TryRecv())

	wide := reflect.MakeChan(reflect.TypeFor[chan [3]int32](), 0)
	go func() {
		wide.Send(reflect.ValueOf([3]int32{1, 2, 3}))
		wide.Interface().(chan [3]int32) <- [3]int32{4}
		wide.Close()
	}()
	for x := range wide.Seq() {
		fmt.Println(x)
	}
	fmt.Println(wide.Recv())

	errs := make(chan any)
	cases := []reflect.SelectCase{
		{Dir: reflect.SelectRecv},
		{Dir: reflect.SelectRecv, Chan: v},
		{Dir: reflect.SelectSend, Chan: reflect.ValueOf(errs), Send: reflect.ValueOf("sent")},
		{Dir: reflect.SelectDefault},
	}
	fmt.Println(reflect.Select(cases))
	go func() { small <- int8(-len((<-errs).(string))) }()
	fmt.Println(reflect.Select(cases[:3]))
	fmt.Println(reflect.Select(cases[:3]))
}
