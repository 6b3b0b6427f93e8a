// Packages base64, hex, csv and tabwriter agree with Go on seeded random input, good and bad.
package main

import (
	"encoding/base64"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
)

func brief(values ...any) string { return fmt.Sprint(values) }

func main() {
	const count = 500
	encodings := []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding, base64.StdEncoding.Strict(),
		base64.RawStdEncoding.Strict(), base64.URLEncoding.WithPadding('*')}
	digest("base64", count, func() string {
		which := below(len(encodings))
		encoding, s := encodings[which], text(6, "A", "Qg", "/w", "-_", "Zm9v", "=", "==", "\n", "*")
		var streamed strings.Builder
		encoder := base64.NewEncoder(encoding, &streamed)
		io.WriteString(encoder, s[:len(s)/2])
		io.WriteString(encoder, s[len(s)/2:])
		encoder.Close()
		return show(which, s, encoding.EncodeToString([]byte(s)), streamed.String(), encoding.DecodedLen(len(s))) +
			brief(encoding.DecodeString(s)) + brief(io.ReadAll(base64.NewDecoder(encoding, strings.NewReader(streamed.String()+"\n"))))
	})
	digest("hex", count, func() string {
		s := text(12, "0", "a", "F", "7e", "1234", "abcdef", "90", "ff", "c", "g", "é")
		return show(s, hex.EncodeToString([]byte(s)), hex.Dump([]byte(s))) + brief(hex.DecodeString(s)) +
			brief(io.ReadAll(hex.NewDecoder(strings.NewReader(s))))
	})
	digest("csv.Reader", 3*count, func() string {
		s := text(12, "a", "bc", ",", ",", `"`, `"x"`, `""`, "\n", "\r\n", "\r", " ", "#")
		r := csv.NewReader(strings.NewReader(s))
		r.LazyQuotes, r.TrimLeadingSpace, r.Comment, r.FieldsPerRecord = below(3) == 0, below(3) == 0, '#'*rune(below(2)), below(4)-1
		log := show(s, r.LazyQuotes, r.TrimLeadingSpace, r.Comment, r.FieldsPerRecord)
		for {
			record, err := r.Read()
			if log += show(record) + brief(err, r.InputOffset()); err == io.EOF {
				return log
			}
			for i := range record {
				log += brief(r.FieldPos(i))
			}
		}
	})
	digest("csv.Writer", count, func() string {
		var out strings.Builder
		w := csv.NewWriter(&out)
		w.Comma, w.UseCRLF = []rune(",;§\"")[below(4)], below(2) == 0
		field := func() string { return text(2, "a", ",", `"`, "\n", "\r", " ", "§", `\.`) }
		return brief(w.WriteAll([][]string{{field(), field()}, {field()}, {}}), w.Error()) + show(out.String())
	})
	digest("tabwriter", 2*count, func() string {
		s := text(25, "a", "word", "世界", "\t", "\t", "\t", "\t", "\v", "\n", "\t\n", "\f", "<b>", "&lt;", "\xff\t\xff")
		s += text(1, "<", "\xffx", "&")
		var out strings.Builder
		least, tab, padding, pad, flags := below(6), below(3)*4, below(3), ".\t"[below(2)], uint(below(64))
		w := tabwriter.NewWriter(&out, least, tab, padding, pad, flags)
		io.WriteString(w, s)
		early := out.Len()
		w.Flush()
		return show(s, least, tab, padding, pad, flags, early, out.String())
	})
}

var state uint64 = 1

func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % n
}

func text(most int, pieces ...string) (s string) {
	for range below(most + 1) {
		s += pieces[below(len(pieces))]
	}
	return s
}

// digest prints a checksum of many results. With an argument, the program prints them all.
func digest(name string, count int, result func() string) {
	var sum uint64
	for range count {
		line := result()
		if len(os.Args) > 1 {
			fmt.Println(name, line)
		}
		for i := range len(line) {
			sum = sum*1099511628211 + uint64(line[i])
		}
	}
	fmt.Printf("%s %016x\n", name, sum)
}

func show(values ...any) string { return fmt.Sprintf("%#v", values) }
