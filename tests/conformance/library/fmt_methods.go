// An operand's own methods print it, at any depth, and their panics become part of the output.
package main

import (
	"fmt"
	"os"
	"reflect"
	"strings"
)

type both struct{}

func (both) Error() string  { return "as error" }
func (both) String() string { return "as Stringer" }

type byPointer struct{ n int }

func (p *byPointer) String() string { return fmt.Sprint("n=", p.n) }

type faulty string

func (f faulty) String() string { panic(string(f)) }

type pair[K comparable, V any] struct {
	Key   K
	value V
}

type loop struct{ next *loop }

type csv []string

func (c *csv) Scan(state fmt.ScanState, verb rune) error {
	token, err := state.Token(true, nil)
	*c = strings.Split(string(token), ",")
	return err
}

func main() {
	fmt.Println(both{}, byPointer{1}, &byPointer{2}, (*byPointer)(nil), []*byPointer{{3}, nil})
	fmt.Printf("%v|%10s|%d|%x\n", faulty("boom"), faulty("bang"), both{}, &byPointer{4})
	fmt.Printf("%v %+[1]v %#[1]v %[1]T\n", pair[both, both]{})
	fmt.Printf("%v %#[1]v\n", map[any]int{2: 0, 1: 0, nil: 0})
	fmt.Println(map[[2]int]bool{{2, 1}: true, {1, 9}: false}, map[bool]int{true: 1, false: 0})
	fmt.Printf("%v %d %v %s\n", reflect.ValueOf(both{}), reflect.ValueOf([]int{1}), reflect.Value{}, reflect.TypeOf(1))

	cycle := &loop{}
	cycle.next = cycle
	fmt.Println(fmt.Sprint(cycle) == fmt.Sprintf("&{%p}", cycle), strings.HasPrefix(fmt.Sprintf("%#v", *cycle), "main.loop{next:(*main.loop)(0x"))

	fmt.Println(string(fmt.Appendln(fmt.Appendf(fmt.Append([]byte(">"), 1, 2, "a", "b", 3), "%03d", 4), both{})))
	fmt.Println(fmt.Fprintf(os.Stdout, "%s\n", strings.Repeat("é", 400)[798:]))
	fmt.Println(len(fmt.Sprintf("%5000d%.600f%v", 1, 0.1, make([]int, 1000))), fmt.Sprint() == "", fmt.Append(nil) == nil)

	var fields csv
	var n int
	fmt.Println(fmt.Sscan(" a,b 5", &fields, &n))
	fmt.Println(fields, n)
	fmt.Println(fmt.Sscan("1", n))
	fmt.Println(fmt.Sscan("1", &cycle))
}
