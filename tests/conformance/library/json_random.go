// Seeded random documents, some of them damaged, are read and written exactly as Go does it.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

const rounds = 60

var seed uint64 = 1

func next() uint64 {
	seed = seed*6364136223846793005 + 1442695040888963407
	return seed ^ seed>>29
}

func below(n int) int { return int(next() >> 20 % uint64(n)) }

func pick[T any](choices ...T) T { return choices[below(len(choices))] }

type Base struct {
	A     int8
	Inner *record `json:"inner,omitempty"`
}

type record struct {
	*Base
	B string            `json:"b,omitempty"`
	C []float32         `json:",omitempty"`
	D map[string]any    `json:",omitzero"`
	E [2]uint           `json:",omitzero"`
	F *bool             `json:",omitempty"`
	G int               `json:",string,omitempty"`
	H json.RawMessage   `json:",omitempty"`
	I map[int16]*record `json:",omitempty"`
	J []byte            `json:",omitempty"`
	K json.Number       `json:",omitempty"`
	L *string           `json:",string,omitempty"`
}

func space() string { return pick("", "", "", " ", "\n\t") }

func list(item func() string) string {
	items := make([]string, below(4))
	for i := range items {
		items[i] = space() + item() + space()
	}
	return strings.Join(items, ",")
}

func object(depth int) string {
	return "{" + list(func() string {
		return `"` + pick("A", "a", "inner", "b", "C", "D", "E", "F", "G", "H", "I", "J", "K", "\u212a", "L", "7", "-1", `\u0041`, "<") + `":` + space() + value(depth-1)
	}) + "}"
}

func value(depth int) string {
	if choice := below(5); depth > 0 && choice == 0 {
		return object(depth)
	} else if depth > 0 && choice == 1 {
		return "[" + list(func() string { return value(depth - 1) }) + "]"
	}
	return pick("null", "true", "false", "0", "-0", "12", "-129", "1.5", "1e-7", "1E21", "1e39", "1e999", `""`, `"12"`, `"aGk="`,
		`"null"`, `"\"q\""`, `"<é&\n\/>"`, `"\ud83d\ude00\ud83d\u2028"`, "\"\xff\u2029\"")
}

func damage(s string) string {
	at := below(len(s))
	return s[:at] + pick("", "", ",", ":", "\"", "\\", "}", "]", "-", ".", "e", "\n") + pick(s[at:], s[at+1:], "")
}

// trickle gives one byte at a time, so that every token is split.
type trickle struct{ io.Reader }

func (t trickle) Read(p []byte) (int, error) { return t.Reader.Read(p[:1]) }

func describe(err error) string {
	switch e := err.(type) {
	case *json.SyntaxError:
		return fmt.Sprint(e, " at ", e.Offset)
	case *json.UnmarshalTypeError:
		return fmt.Sprint(e, " at ", e.Offset)
	}
	return fmt.Sprint(err)
}

func show(v any, err error) {
	text, errWriting := json.Marshal(v)
	fmt.Printf("\t%q %s %v\n", text, describe(err), errWriting)
}

func main() {
	for range rounds {
		text := pick(object(3), object(3), value(2)) + space()
		if below(3) == 0 {
			text = damage(text)
		}
		var compact, indented bytes.Buffer
		json.Compact(&compact, []byte(text))
		json.Indent(&indented, []byte(text), ">", ".")
		fmt.Printf("%q %q %q\n", text, &compact, &indented)

		var typed record
		show(&typed, json.Unmarshal([]byte(text), &typed))
		var generic any
		show(&generic, json.NewDecoder(trickle{strings.NewReader(text)}).Decode(&generic))

		for decoder := json.NewDecoder(strings.NewReader(text)); ; {
			token, err := decoder.Token()
			if err != nil {
				fmt.Println("", describe(err))
				break
			}
			fmt.Printf(" %#v", token)
		}
	}
}
