// Packages strings, bytes and utf8 agree with Go on seeded random text, malformed UTF-8 included.
package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func some(most int) string {
	return text(most, "a", "a", "b", "A", ",", " ", "\n", "é", "É", "ß", "K", "\u212a", "世", "😀", "\u00a0",
		"\xff", "\xe4", "\xb8", "\ufffd", "\xed\xa0\x80", "\xf0\x9f", "ǅ", "_")
}

func main() {
	const count = 400
	digest("search", count, func() string {
		s, t, r := some(8), some(2), []rune{'a', 'é', utf8.RuneError, -1, 0xd800}[below(5)]
		return show(s, t, strings.Index(s, t), strings.LastIndex(s, t), strings.IndexAny(s, t),
			strings.LastIndexAny(s, t), strings.IndexRune(s, r), strings.Count(s, t), strings.Compare(s, t),
			strings.EqualFold(some(1), some(1)), strings.HasPrefix(s, t), strings.HasSuffix(s, t),
			strings.IndexFunc(s, unicode.IsUpper), strings.LastIndexFunc(s, unicode.IsSpace), strings.LastIndexByte(s, 'a'))
	})
	digest("split", count, func() string {
		s, t, n := some(8), some(1), below(5)-1
		before, after, found := strings.Cut(s, t)
		return show(s, t, n, strings.SplitN(s, t, n), strings.SplitAfterN(s, t, n), strings.Fields(s), before, after, found,
			strings.FieldsFunc(s, unicode.IsLetter), slices.Collect(strings.SplitSeq(s, t)),
			slices.Collect(strings.SplitAfterSeq(s, t)), slices.Collect(strings.Lines(s)), slices.Collect(strings.FieldsSeq(s)))
	})
	digest("trim", count, func() string {
		s, t := some(5), some(4)
		return show(s, t, strings.Trim(s, t), strings.TrimLeft(s, t), strings.TrimRight(s, t), strings.TrimSpace(s),
			strings.TrimFunc(s, unicode.IsLetter), strings.TrimPrefix(s, t), strings.TrimSuffix(s, t))
	})
	digest("rewrite", count, func() string {
		s, pairs := some(8), []string{some(2), some(1), some(1), some(2)}
		return show(s, pairs, strings.Replace(s, pairs[2], pairs[3], below(4)-1), strings.NewReplacer(pairs...).Replace(s),
			strings.ToUpper(s), strings.ToLower(s), strings.ToTitle(s), strings.Title(s), strings.ToValidUTF8(s, pairs[1]),
			strings.Join(pairs[:below(5)], s), strings.Map(unicode.SimpleFold, s), strings.Repeat(s, below(4)))
	})
	digest("bytes", count, func() string {
		s, t, n := []byte(some(6)), []byte(some(1)), below(5)-1
		before, after, found := bytes.Cut(s, t)
		return fmt.Sprintf("%q", []any{s, t, bytes.SplitN(s, t, n), bytes.Fields(s), before, after, bytes.Replace(s, t, s, n),
			bytes.ToUpper(s), bytes.Title(s), bytes.Runes(s), bytes.Join([][]byte{s, t, s}, t), slices.Collect(bytes.Lines(s))}) +
			show(found, bytes.Index(s, t), bytes.LastIndex(s, t), bytes.Count(s, t), bytes.Equal(s, t), bytes.TrimSpace(s),
				bytes.Trim(s, string(t)), bytes.TrimLeft(s, string(t)), bytes.TrimRight(s, string(t)), bytes.TrimPrefix(s, t))
	})
	digest("utf8", count, func() string {
		s := text(4, "a", "\x80", "\x8f", "\x90", "\xa0", "\xbf", "\xc0", "\xc2", "\xe0", "\xed", "\xef", "\xf0", "\xf4", "\xf5")
		first, width := utf8.DecodeRuneInString(s)
		last, lastWidth := utf8.DecodeLastRune([]byte(s))
		r := rune(below(0x120000)>>below(16) - 1)
		return show(s, first, width, last, lastWidth, utf8.FullRuneInString(s), utf8.ValidString(s),
			utf8.RuneCountInString(s), utf8.RuneLen(r), utf8.AppendRune(nil, r))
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
