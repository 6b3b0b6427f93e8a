// A module of three packages, with tests. It prints the commonest words of its arguments, or of a
// short rhyme if there are none.
//
//	minigo run samples/wordcount to be or not to be
//	minigo test samples/wordcount/...
package main

import (
	"fmt"
	"os"
	"strings"

	"example.com/wordcount/internal/tally"
	"example.com/wordcount/words"
)

const rhyme = `How much wood would a woodchuck chuck
if a woodchuck could chuck wood?
A woodchuck would chuck as much wood as it could.`

func main() {
	text := rhyme
	if len(os.Args) > 1 {
		text = strings.Join(os.Args[1:], " ")
	}
	for _, entry := range tally.Top(words.In(text), 5) {
		fmt.Printf("%-10s %s\n", entry.Item, strings.Repeat("*", entry.Count))
	}
}
