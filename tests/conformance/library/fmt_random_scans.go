// Scanning seeded random text stores the same values, and stops with the same errors, as in Go.
package main

import (
	"bufio"
	"fmt"
	"reflect"
	"strings"
)

const rounds = 300

var seed uint64 = 1

func next() uint64 {
	seed = seed*6364136223846793005 + 1442695040888963407
	return seed ^ seed>>29
}

func below(n int) int { return int(next() >> 20 % uint64(n)) }

func pick[T any](choices ...T) T { return choices[below(len(choices))] }

type level int8

func input() string {
	s := ""
	for range below(6) {
		s += pick("1", "42", "-7", "+3", "0", "0x1f", "0b11", "017", "1_000", "300", "99999999999999999999", "2.5",
			"1e3", "0x1p-2", "3p2", "NaN", "-Inf", "Infinity", "0o7", "(1+2i)", "true", "F", "tr", "word", "é", `"a b"`, "`raw`",
			"U+41", "6869", ",", "%")
		s += pick(" ", " ", " ", "", "\n", "  ", "\t", "\r\n", " \n")
	}
	return s
}

func target() any {
	return pick[any](new(int), new(int), new(int64), new(int8), new(uint), new(uint8), new(rune), new(level), new(float64),
		new(float32), new(complex128), new(bool), new(string), new(string), new([]byte))
}

func format(verbs int) string {
	s := ""
	for range verbs {
		s += "%" + pick("", "", "", "1", "3") + pick("v", "v", "v", "v", "d", "d", "s", "x", "q", "c", "f", "t", "b", "o", "U")
		s += pick(" ", " ", " ", "", ",", "\n", " \n ", "%%")
	}
	return s
}

func main() {
	for i := range rounds {
		text, targets := input(), []any{target(), target(), target()}[:1+below(3)]
		source := strings.NewReader(text)
		var n int
		var err error
		buffered := bufio.NewReaderSize(source, 16)
		switch i % 4 {
		case 3:
			buffered.Peek(1)
			n, err = fmt.Fscan(buffered, targets...)
		case 0:
			n, err = fmt.Fscan(source, targets...)
		case 1:
			n, err = fmt.Fscanln(source, targets...)
		default:
			f := format(len(targets) + pick(0, 0, 0, 0, 1, -1))
			fmt.Printf("%q ", f)
			n, err = fmt.Fscanf(source, f, targets...)
		}
		fmt.Printf("%q: %d %v, %d left:", text, n, err, source.Len()+buffered.Buffered())
		for _, t := range targets {
			fmt.Printf(" %T=%#[1]v", reflect.ValueOf(t).Elem().Interface())
		}
		fmt.Println()
	}
}
