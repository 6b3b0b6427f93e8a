// Package flag parses, complains and lists its defaults as Go's does.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"
)

type names struct{ all *[]string }

func (n names) String() string     { return strings.Join(*n.all, "+") }
func (n names) Set(s string) error { *n.all = append(*n.all, s); return nil }

func define(f *flag.FlagSet) *flag.FlagSet {
	f.SetOutput(os.Stdout)
	f.Bool("v", false, "say more")
	f.Bool("color", true, "use colour\non a terminal")
	f.Int("n", 3, "how many `times`")
	f.Int64("offset", 0, "where")
	f.Uint("u", 0, "unsigned")
	f.Uint64("big", 1<<63, "large")
	f.Float64("rate", 0.5, "how fast")
	f.String("name", "a \"b\"", "who")
	f.Duration("wait", time.Second, "how long")
	f.Var(names{new([]string)}, "tag", "may repeat")
	f.TextVar(new(time.Time), "since", time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC), "when")
	f.Func("fail", "never works", func(s string) error { return errors.New("no " + s) })
	f.BoolFunc("x", "calls back", func(s string) error { fmt.Println("x", s); return nil })
	return f
}

func main() {
	for _, line := range []string{"-v --n 0x10 -name=a=b -color=false rest -u 1", "-tag a -tag=b -x -x=0 -- -v", "-wait 1m30s -rate 1e3 - -v",
		"-since 2027-01-01T00:00:00Z", "-n", "-n x", "-n 99999999999999999999", "-u -1", "-v=maybe", "-wait 3", "-fail way", "-what", "---v", "-=1", "--help"} {
		f := define(flag.NewFlagSet("tool", flag.ContinueOnError))
		f.Usage = func() { fmt.Println("(usage)") }
		fmt.Println(f.Parse(strings.Fields(line)), f.NFlag(), f.Args(), f.Arg(9) == "")
		f.Visit(func(given *flag.Flag) { fmt.Printf("  %s=%v\n", given.Name, given.Value) })
	}
	f := define(new(flag.FlagSet))
	fmt.Println(f.Parse([]string{"-h"}) == flag.ErrHelp, f.Set("nothing", ""), f.Set("n", "z"), f.Lookup("wait").Value.(flag.Getter).Get())
	try(func() { f.Int("n", 0, "") })
	try(func() { f.Int("-n", 0, "") })
	try(func() { f.Int("a=b", 0, "") })
	f.Init("strict", flag.PanicOnError)
	f.Usage = func() {}
	try(func() { f.Parse([]string{"-zz"}) })

	os.Args = []string{"program", "-level", "2", "file", "-oops"}
	level := flag.Int("level", 1, "how deep")
	flag.CommandLine.SetOutput(os.Stdout)
	flag.Parse()
	fmt.Println(*level, flag.Args(), flag.Parsed())
	flag.Usage()
	flag.Usage = func() { fmt.Println("replaced") }
	flag.CommandLine.Parse([]string{"-oops"})
}

func try(f func()) {
	defer func() { fmt.Println("panic:", recover()) }()
	f()
}
