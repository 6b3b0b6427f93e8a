// Package regexp refuses bad patterns in Go's words, and describes good ones.
package main

import (
	"fmt"
	"regexp"
	"runtime"
)

func main() {
	for _, pattern := range []string{`(a`, `a)`, `[a`, `[z-a]`, `*`, `a**`, `a{2,1}`, `a{1001}`, `a\`, `\8`, `(a)\1`, `\C`, `\y`,
		`(?=a)`, `(?!a)`, `(?<=a)b`, `(?<!a)b`, `(?z)`, `(?P<>a)`, `(?P<a b>c)`, `(?P<n`, `(?P<n>a`, `(?P<n>?)`, `[[:foo:]]`,
		`\p{Foo}`, "a\xffb", `((a{100}){100}){100}`, `\Q(?<\E(?<n>.)`, `[](?<]`, ``} {
		_, err := regexp.Compile(pattern)
		fmt.Printf("%q %v\n", pattern, err)
	}
	_, err := regexp.CompilePOSIX(`\d`)
	fmt.Println(err, regexp.MustCompilePOSIX(`a|ab`).FindString("ab"))
	try(func() { regexp.MustCompile("(") })
	try(func() { regexp.MustCompilePOSIX("`(") })
	for _, pattern := range []string{`abc`, `ab+`, `ab|ac`, `é|è`, `(?i)a`, `a\.b`, `x*`, ``, `(abc)`, `abc$`, `abc\b`} {
		prefix, complete := regexp.MustCompile(pattern).LiteralPrefix()
		fmt.Printf("%q %q %v\n", pattern, prefix, complete)
	}
	fmt.Println(regexp.QuoteMeta(`1.5+[a-z]{2}$é`))
	fmt.Println(regexp.MatchString(`^\p{Greek}+$`, "αβγ"))

	var date regexp.Regexp
	fmt.Println(date.UnmarshalText([]byte(`(?P<year>\d{4})-(\d\d)`)), date.NumSubexp(), date.SubexpIndex("year"), date.SubexpIndex(""))
	twin := regexp.MustCompile(date.String())
	for i := range 200 {
		regexp.MustCompile(fmt.Sprint(i % 3))
		regexp.MustCompile(date.String())
	}
	runtime.GC()
	runtime.Gosched()
	fmt.Println(twin.ReplaceAllString("in 2026-12", "$2/${year}"))
}

func try(f func()) {
	defer func() { fmt.Println("panic:", recover()) }()
	f()
}
