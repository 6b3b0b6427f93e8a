// Marshal follows tags, embedding and a type's own methods, and says why it cannot go on.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
)

type (
	raw       string
	byPointer struct{ N int }
	colour    int
	optional  struct{ Set bool }
	A         struct{ Tie, Tagged, Deep int }
	B         struct {
		Tie   int
		Other int `json:"Tagged"`
	}
	cycle struct{ Next *cycle }
)

func (r raw) MarshalJSON() ([]byte, error)      { return []byte(r), nil }
func (*byPointer) MarshalJSON() ([]byte, error) { return []byte(`"pointer"`), nil }
func (o optional) IsZero() bool                 { return o.Set }

func (c colour) MarshalText() ([]byte, error) {
	if c < 0 {
		return nil, errors.New("no such colour")
	}
	return fmt.Append(nil, "<", int(c)), nil
}

func main() {
	loop, table, n := &cycle{}, map[string]any{}, 5
	loop.Next, table["self"] = loop, table
	for _, v := range []any{
		nil, []any{true, int8(-1), uint64(math.MaxUint64), float32(0.1), 1e21, 1e-7, 1e20, math.Copysign(0, -1)},
		"\x00\b\f\"\\<\u2028\xff\ufffd\x7f", []byte("hi"), [2]byte{1}, []int(nil), []int{}, map[string]int(nil), struct{}{},
		raw(` [ "<" , 1 ] `), (*raw)(nil), byPointer{}, &byPointer{}, []byPointer{{}}, map[int]byPointer{10: {}, 9: {}},
		map[colour]colour{2: 1, 1: 2}, json.Number(""), json.RawMessage(nil), struct{ M json.Marshaler }{},
		struct {
			A
			*B
		}{A{1, 2, 3}, &B{4, 5}},
		struct {
			*A
			Hidden  int      `json:"-"`
			Dash    int      `json:"-,"`
			Odd     int      `json:"a\"b"`
			Markup  int      `json:"<é>"`
			Empty   []int    `json:",omitempty"`
			NotZero []int    `json:",omitzero"`
			Asked   optional `json:",omitzero"`
			Quoted  *int     `json:",string"`
			Text    string   `json:",string"`
			Colour  colour   `json:",string"`
		}{Empty: []int{}, NotZero: []int{}, Asked: optional{true}, Quoted: &n, Text: `"<`},
		math.NaN(), []float32{float32(math.Inf(-1))}, 1i, struct{ C chan int }{}, map[bool]int(nil), raw("{"), colour(-1),
		map[colour]int{-1: 0}, json.Number("1x"), loop, table,
	} {
		text, err := json.Marshal(v)
		fmt.Printf("%s %T %[2]v\n", text, err)
	}

	text, _ := json.MarshalIndent(map[string]any{"a": []int{}, "b": []any{1, B{}}}, "//", "\t")
	fmt.Println(string(text))
	encoder := json.NewEncoder(os.Stdout)
	encoder.Encode("<")
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	encoder.Encode([]any{"<", raw(`"&"`)})
	var escaped bytes.Buffer
	json.HTMLEscape(&escaped, []byte("\"<\u2029>\""))
	fmt.Println(&escaped)
}
