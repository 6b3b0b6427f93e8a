// The library keeps the first standard error and the first name, whatever a program assigns later.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

func main() {
	first := os.Stderr
	r, w, _ := os.Pipe()
	os.Stderr = w
	fmt.Println(log.Writer() == first)
	w.Close()
	captured, _ := io.ReadAll(r)
	fmt.Printf("%q\n", captured)

	name := os.Args[0]
	os.Args[0] = "renamed"
	fmt.Println(flag.CommandLine.Name() == name)
}
