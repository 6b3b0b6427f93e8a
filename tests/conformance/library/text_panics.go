// Misuse of the text and collection packages panics as it does in Go.
package main

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"sort"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

type silent struct{}

func (silent) Read([]byte) (int, error) { return 0, nil }

func scan(input io.Reader, split bufio.SplitFunc) {
	scanner, count := bufio.NewScanner(input), 0
	for scanner.Split(split); scanner.Scan(); {
		count++
	}
	fmt.Println(count, scanner.Err())
}

func main() {
	try(func() { strings.Repeat("a", -1) })
	try(func() { strings.Repeat("ab", 1<<62) })
	try(func() { strings.NewReplacer("a") })
	try(func() {
		var first strings.Builder
		first.WriteByte('a')
		second := first
		second.WriteByte('b')
	})
	try(func() { new(bytes.Buffer).Truncate(1) })
	try(func() { new(bytes.Buffer).Grow(1 << 60) })
	try(func() { utf8.EncodeRune(make([]byte, 2), '世') })
	try(func() { slices.Max([]int{}) })
	try(func() { _ = slices.Delete([]int{1}, 0, 2) })
	try(func() { _ = slices.Insert([]int{1}, 2, 0) })
	try(func() { slices.Chunk([]int{1}, 0) })
	try(func() { bits.Div64(1, 0, 1) })
	try(func() { bits.Div32(0, 1, 0) })
	try(func() { hex.Encode(make([]byte, 3), []byte("ab")) })
	try(func() { base64.NewEncoding("short") })
	try(func() { base64.StdEncoding.WithPadding('A') })
	try(func() { tabwriter.NewWriter(nil, -1, 0, 0, ' ', 0) })
	try(func() { sort.Slice([]int(nil), nil) })

	scan(strings.NewReader(strings.Repeat("x", 70000)), bufio.ScanLines)
	scan(silent{}, bufio.ScanLines)
	for _, advance := range []int{-1, 9} {
		scan(strings.NewReader("ab"), func([]byte, bool) (int, []byte, error) { return advance, nil, nil })
	}
	scan(strings.NewReader("ab"), func(data []byte, _ bool) (int, []byte, error) { return 0, data, bufio.ErrFinalToken })
	try(func() {
		scan(strings.NewReader(""), func([]byte, bool) (int, []byte, error) { return 0, []byte{}, nil })
	})
	fmt.Println(bufio.NewReader(silent{}).ReadByte())
}

func try(f func()) {
	defer func() { fmt.Println("panic:", recover()) }()
	f()
}
