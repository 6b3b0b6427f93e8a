// Seeded random directives, well formed or not, print every sort of operand as Go does.
package main

import (
	"errors"
	"fmt"
	"math"
	"reflect"
)

const rounds = 400

var seed uint64 = 1

func next() uint64 {
	seed = seed*6364136223846793005 + 1442695040888963407
	return seed ^ seed>>29
}

func below(n int) int { return int(next() >> 20 % uint64(n)) }

func pick[T any](choices ...T) T { return choices[below(len(choices))] }

type (
	celsius float64
	weekday int
	word    string
	octet   byte
	custom  struct{}
	spelled struct{ n int }
	point   struct {
		X, y int
		Tag  any
	}
	nested struct {
		Day   weekday
		day   weekday
		Err   error
		Bytes []byte
		Table map[string]int
		Next  *point
	}
)

func (d weekday) String() string { return fmt.Sprint("day ", int(d)) }
func (spelled) GoString() string { return "spelled!" }

func (custom) Format(s fmt.State, verb rune) { fmt.Fprint(s, "<", fmt.FormatString(s, verb), ">") }

func float() float64 {
	return pick(0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 1, 0.5, 2.5, 1e6, 1e21, 1e-5,
		float64(below(2000)-1000)/8, float64(below(100000))/1000, math.Ldexp(float64(next()>>11), below(120)-110))
}

func text() string {
	s := ""
	for range below(5) {
		s += pick("a", "Z", " ", "é", "世", "😀", "\n", "\t", "\xff", "\"", "`", "\\", "\x00", "\u00ad", "\ufeff")
	}
	return s
}

func operand() any {
	n := next() >> below(64)
	return pick[any](nil, n&1 == 0, int(n), -int(n), 0, int8(n), int16(n), int32(n), int64(n), uint(n), uint8(n),
		uint16(n), uint32(n), n, uintptr(n), pick('x', 'é', '😀', '\n', 0xd800), float(), float(), float32(float()),
		complex(float(), float()), complex64(complex(float(), 1)), text(), text(), []byte(text()), []byte(nil),
		[2]byte{1, 200}, []octet{65, 66}, celsius(float()), weekday(n%7), word(text()), custom{}, spelled{1},
		errors.New(text()), []int{1, -2}, []int(nil), []string{text(), "b"}, []any{1, nil, "s", 2.5},
		[]weekday{1}, point{1, 2, text()}, &point{3, 4, nil}, (*point)(nil), &[]int{1}, struct{}{},
		map[string]int{"b": 2, "a": 1}, map[weekday]bool(nil), map[weekday]int{-1: 1, 2: 0}, map[int8][]*point{3: {nil}, -3: nil}, map[uint]any{1 << 63: nil, 1: 2.5}, reflect.ValueOf(n), reflect.Value{}, reflect.ValueOf(weekday(1)), reflect.ValueOf(&[]fmt.Stringer{nil, weekday(2)}).Elem().Index(below(2)), map[float64]custom{2: {}, -1: {}},
		nested{Day: 1, day: 2, Bytes: []byte("hi")}, (func())(nil), (chan int)(nil))
}

func directive() string {
	d := "%"
	for range below(3) {
		d += pick("+", "-", "#", " ", "0")
	}
	d += pick("", "", "", "1", "6", "12", "25")
	d += pick("", "", "", ".", ".0", ".1", ".3", ".17")
	return d + string(pick([]rune("vvvvvvdddsssqqxxXXffFeEgGgbcoOUtTwz!é")...))
}

func malformed() string {
	d := ""
	for range 1 + below(9) {
		d += pick("%", "%", "%", "d", "v", "s", "*", ".", "[1]", "[2]", "[3]", "[0]", "[9]", "[", "]", "[x]", "-", "0", "3", "|", "99999999")
	}
	return d
}

func main() {
	for i := range rounds {
		switch format := directive(); i % 8 {
		case 0:
			format = malformed()
			fmt.Printf("%s %q\n", format, fmt.Sprintf(format, []any{pick[any](3, -4, "s", uint8(2), 1<<30), 7, nil}[:below(4)]...))
		case 1:
			fmt.Printf("%q\n", pick(fmt.Sprint, fmt.Sprintln)(operand(), operand(), operand()))
		default:
			fmt.Printf("%s %q\n", format, fmt.Sprintf(format, operand()))
		}
	}
}
