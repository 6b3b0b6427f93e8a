// Unmarshal fills what is already there, calls a type's own methods, and locates its errors.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

type (
	verbatim string
	upper    string
	nested   struct{}
	secret   struct{ Z int }
	target   struct {
		*secret
		V       verbatim
		P       *verbatim
		U       upper
		Keys    map[upper]int
		Nested  []nested
		Printer fmt.Stringer
		Floats  map[float64]int
	}
)

func (v *verbatim) UnmarshalJSON(text []byte) error { *v = verbatim(text); return nil }
func (*nested) UnmarshalJSON(text []byte) error     { return json.Unmarshal(text, &struct{ Q int }{}) }

func (u *upper) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return errors.New("empty")
	}
	*u = upper(strings.ToUpper(string(text)))
	return nil
}

func main() {
	for _, text := range []string{`{"v": [1, 2] ,"p":null,"u":"a\n","keys":{"k":1}}`, `{"V":null,"U":null}`, `{"U":1,"V":2}`, `{"U":"","V":2}`,
		`{"Keys":{"":1}}`, `{"Z":1}`, `{"Nested":[{},{"Q":true}]}`, `{"Printer":{}}`, `{"Floats":{}}`, `[]`, strings.Repeat("[", 10001)} {
		var t target
		err := json.Unmarshal([]byte(text), &t)
		fmt.Printf("%q %v %q %v %v\n", t.V, t.P, t.U, t.Keys, err)
	}
	fmt.Println(json.Unmarshal([]byte("1"), nil), json.Unmarshal([]byte("1"), 1), json.Unmarshal([]byte("1"), (*int)(nil)))

	type withoutMethods *verbatim
	var bare verbatim
	fmt.Println(json.Unmarshal([]byte(`"bare"`), withoutMethods(&bare)), bare == "bare")

	n := 1
	existing := struct {
		Held, Dropped any
		Array         [3]int
		Table         map[string]int
		Slice         []struct{ A, B int }
		Kept          int
	}{&n, &n, [3]int{7, 8, 9}, map[string]int{"old": 1}, []struct{ A, B int }{{1, 2}, {3, 4}}, 6}
	err := json.Unmarshal([]byte(`{"Held":2,"Dropped":null,"Array":[1],"Table":{"new":2},"Slice":[{"A":0}],"Kept":null}`), &existing)
	fmt.Println(n, existing.Dropped, existing.Array, existing.Table, existing.Slice, existing.Kept, err)

	decoder := json.NewDecoder(strings.NewReader(`[{"Z":1}, {"Y":2}] 12345678901234567890 tail`))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	fmt.Println(decoder.Token())
	for decoder.More() {
		var s secret
		err := decoder.Decode(&s)
		fmt.Println(s, err, decoder.InputOffset())
	}
	fmt.Println(decoder.Token())
	var number any
	decoder.Decode(&number)
	rest, _ := io.ReadAll(decoder.Buffered())
	fmt.Printf("%#v %q %v\n", number, rest, decoder.Decode(&number))
}
