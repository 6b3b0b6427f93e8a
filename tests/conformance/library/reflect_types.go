// A Type tells its structure and relations, and a constructed type is the one the program spells.
package main

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"unsafe"
)

type (
	left  struct{ Shared, Left int }
	Right struct {
		Shared string
		Deep   bool `json:"deep,omitempty" empty:"" quoted:"a\"b"`
	}
	whole struct {
		flag bool
		left
		*Right
		Left float32
	}
	list[T any] []T
	closer      interface {
		io.Closer
		hidden()
	}
)

func (Right) Visible(int, ...string) error { return nil }
func (*left) Change()                      {}
func (whole) private()                     {}

func main() {
	for _, t := range []reflect.Type{reflect.TypeFor[whole](), reflect.TypeFor[*whole](), reflect.TypeFor[list[left]](),
		reflect.TypeFor[closer](), reflect.TypeFor[error](), reflect.TypeFor[any](), reflect.TypeFor[byte](),
		reflect.TypeFor[unsafe.Pointer](), reflect.TypeFor[chan<- <-chan int](), reflect.TypeFor[map[string][3]int16](),
		reflect.TypeFor[func(func(int) bool)](), reflect.TypeFor[struct{}]()} {
		fmt.Printf("%v %q %q %v size %d align %d %t %t %t\n", t, t.Name(), t.PkgPath(), t.Kind(), t.Size(), t.Align(), t.Comparable(), t.CanSeq(), t.CanSeq2())
		for m := range t.Methods() {
			fmt.Println("\t", m.Index, m.Name, m.PkgPath, m.Type, m.Type.IsVariadic(), slices.Collect(m.Type.Outs()))
		}
	}

	t := reflect.TypeFor[whole]()
	for _, f := range reflect.VisibleFields(t) {
		fmt.Println(f.Name, f.PkgPath, f.Type, f.Offset, f.Index, f.Anonymous, f.IsExported())
	}
	for _, name := range []string{"Left", "Shared", "Deep", "none"} {
		f, ok := t.FieldByName(name)
		fmt.Println(name, f.Index, ok)
	}
	for _, key := range []string{"json", "empty", "quoted", "none"} {
		fmt.Println(t.FieldByIndex([]int{2, 1}).Tag.Lookup(key))
	}

	integer, text := reflect.TypeOf(0), reflect.TypeOf("")
	fmt.Println(reflect.MapOf(text, reflect.SliceOf(reflect.PointerTo(integer))) == reflect.TypeFor[map[string][]*int](),
		reflect.ChanOf(reflect.RecvDir, reflect.ArrayOf(2, t)) == reflect.TypeFor[<-chan [2]whole](),
		reflect.FuncOf([]reflect.Type{reflect.SliceOf(text)}, []reflect.Type{integer}, true) == reflect.TypeFor[func(...string) int]())
	made := reflect.StructOf([]reflect.StructField{{Name: "Right", Type: reflect.TypeFor[Right](), Anonymous: true}, {Name: "A", Type: reflect.TypeOf(true), Tag: "k"}})
	fmt.Printf("%v %d %d %+v\n", made, made.Size(), made.Field(1).Offset, reflect.New(made))

	types := []reflect.Type{integer, text, reflect.TypeFor[float32](), reflect.TypeFor[[]byte](), reflect.TypeFor[list[byte]](),
		reflect.TypeFor[[2]byte](), reflect.TypeFor[*[2]byte](), reflect.TypeFor[chan int](), reflect.TypeFor[<-chan int](),
		reflect.TypeFor[any](), reflect.TypeFor[closer](), reflect.TypeFor[io.Closer](), reflect.TypeFor[Right](), reflect.TypeOf(struct {
			Shared string
			Deep   bool
		}{})}
	for _, from := range types {
		for _, to := range types {
			fmt.Print(map[bool]string{true: "a", false: "-"}[from.AssignableTo(to)], map[bool]string{true: "c ", false: "- "}[from.ConvertibleTo(to)])
		}
		fmt.Println(from)
	}
	fmt.Println(reflect.TypeOf(nil), reflect.Kind(99), reflect.SendDir, reflect.TypeFor[int8]().OverflowInt(128), reflect.TypeFor[float32]().OverflowFloat(1e39))
}
