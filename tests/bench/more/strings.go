// Building, splitting and formatting text.
package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

func initials(text string) string {
	var out strings.Builder
	start := true
	for _, r := range text {
		if start && unicode.IsLetter(r) {
			out.WriteRune(unicode.ToUpper(r))
		}
		start = r == ' '
	}
	return out.String()
}

func main() {
	total := 0
	for round := range 600 {
		var text strings.Builder
		for i := range 500 {
			text.WriteString("word")
			text.WriteString(strconv.Itoa(i * round))
			text.WriteByte(' ')
			if i%10 == 0 {
				fmt.Fprintf(&text, "%d:%s ", i, "tenth")
			}
		}
		words := strings.Fields(text.String())
		total += len(initials(strings.Join(words, " "))) + strings.Count(text.String(), "d1")
	}
	fmt.Println(total)
}
