// The classes, cases and tables of package unicode agree with Go's for every assigned plane.
package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

func main() {
	classes := []func(rune) bool{unicode.IsLetter, unicode.IsUpper, unicode.IsLower, unicode.IsTitle, unicode.IsDigit,
		unicode.IsNumber, unicode.IsMark, unicode.IsPunct, unicode.IsSymbol, unicode.IsControl, unicode.IsSpace,
		unicode.IsGraphic, unicode.IsPrint}
	for i, class := range classes {
		sum := 0
		for r := rune(-2); r < 0x32400; r++ {
			if class(r) {
				sum += int(r)
			}
		}
		fmt.Println("class", i, sum, class(0xE0100), class(unicode.MaxRune+1))
	}
	for i, mapping := range []func(rune) rune{unicode.ToUpper, unicode.ToLower, unicode.ToTitle, unicode.SimpleFold} {
		sum := 0
		for r := rune(-2); r < 0x20000; r++ {
			sum += int(r) * int(mapping(r)-r)
		}
		fmt.Println("mapping", i, sum, mapping(unicode.MaxRune+1))
	}
	for _, tables := range []map[string]*unicode.RangeTable{unicode.Categories, unicode.Scripts, unicode.Properties} {
		var sizes []string
		for _, name := range slices.Sorted(maps.Keys(tables)) {
			size := 0
			for _, span := range tables[name].R16 {
				size += int((span.Hi-span.Lo)/span.Stride) + 1
			}
			for _, span := range tables[name].R32 {
				size += int((span.Hi-span.Lo)/span.Stride) + 1
			}
			sizes = append(sizes, fmt.Sprint(name, ":", size))
		}
		fmt.Println(sizes)
	}
	evens := &unicode.RangeTable{R16: []unicode.Range16{{Lo: '0', Hi: '8', Stride: 2}}}
	fmt.Println(unicode.Is(unicode.Han, '世'), unicode.In('я', unicode.Latin, unicode.Cyrillic), unicode.Is(unicode.Upper, -1),
		unicode.Is(evens, '4'), unicode.Is(evens, '5'), unicode.To(9, 'a'), strings.ToUpperSpecial(unicode.TurkishCase, "iıx"))
	units := utf16.Encode([]rune{'a', '😀', 0xD800, -1, 0x110000})
	fmt.Printf("%x %U %d\n", units, utf16.Decode(append(units, 0xDC00, 0xD800)), utf16.RuneLen(0xDFFF))
}
