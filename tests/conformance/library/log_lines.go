// Package log shapes its header by the flags, names the caller, and Fatal ends the program.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
)

func helper() { log.Output(2, "from the caller of helper") }

func main() {
	var lines strings.Builder
	logger := log.New(&lines, "[p] ", 0)
	for _, flags := range []int{0, log.LstdFlags, log.Ldate | log.LUTC, log.Lmicroseconds, log.Ltime | log.Lmsgprefix} {
		logger.SetFlags(flags)
		logger.Print("a", 1, 2, "b\n")
	}
	fmt.Print(regexp.MustCompile(`\d`).ReplaceAllString(lines.String(), "0"))

	fmt.Println(log.Flags(), log.Prefix() == "", log.Writer() == os.Stderr)
	log.SetOutput(os.Stdout)
	log.SetFlags(log.Lshortfile)
	log.Printf("%03d", 7)
	log.Default().Println("a", "b")
	log.Print()
	helper()
	log.Output(99, "too deep")
	try(func() { log.Panicf("bad %s", "luck") })
	log.SetOutput(os.Stderr)
	log.SetFlags(0)
	defer fmt.Println("never")
	log.Fatalln("the", "end")
}

func try(f func()) {
	defer func() { fmt.Println("panic:", recover()) }()
	f()
}
