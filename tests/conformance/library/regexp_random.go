// Package regexp agrees with Go on seeded random patterns, texts and templates.
package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

func pattern() string {
	return text(5, "a", "b", "é", ".", "a*", "b+?", "(a)", "(b|ab)", "(?P<x>a?)", "(?<x>b)", "[^a]", `[(<]`, `\b`, `\B`,
		"^", "$", "|", `\w{2}`, "(?i:É)", "(?m:$)", `\pL`)
}

func some() string { return text(8, "a", "b", "ab", " ", "é", "\n", "\xff", "(") }

func main() {
	const count = 500
	digest("find", count, func() string {
		re, s, n := regexp.MustCompile(pattern()), some(), below(5)-1
		if below(4) == 0 {
			re.Longest()
			return show(re.String(), s, re.FindAllStringIndex(s, -1))
		}
		return show(re.String(), s, n, re.MatchString(s), re.FindString(s), re.FindStringSubmatch(s), re.SubexpNames(),
			re.FindAllStringSubmatchIndex(s, n), re.FindAllString(s, n), re.Split(s, n), re.FindAllSubmatch([]byte(s), n),
			re.FindReaderIndex(strings.NewReader(s)))
	})
	digest("replace", count, func() string {
		re, s := regexp.MustCompile(pattern()), some()
		template := text(3, "$", "$0", "$1", "${1}", "$x", "${x", "$$", "-", "y", "$01")
		return show(re.String(), s, template, re.ReplaceAllString(s, template), re.ReplaceAllLiteralString(s, template),
			re.ReplaceAllStringFunc(s, strings.ToUpper), re.ReplaceAll([]byte(s), []byte(template)))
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
