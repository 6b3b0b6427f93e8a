// The poller: a goroutine that waits for a pipe or a socket parks, and holds no thread.
//
// A word is whispered along a line of goroutines joined by pipes. All of them wait to read at the
// same time, on one P, and each gets one letter wrong.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
)

func whisper(position int, letter byte, ear io.ReadCloser, mouth io.WriteCloser) {
	defer ear.Close()
	defer mouth.Close()
	word, err := io.ReadAll(ear)
	if err != nil {
		panic(err)
	}
	word[position] = letter
	fmt.Printf("passes on %q\n", word)
	mouth.Write(word)
}

func pipe() (*os.File, *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	return reader, writer
}

func main() {
	runtime.GOMAXPROCS(1)
	ear, first := pipe()
	for _, slip := range []struct {
		position int
		letter   byte
	}{{2, 'r'}, {1, 'a'}, {0, 'w'}, {3, 'm'}} {
		next, mouth := pipe()
		go whisper(slip.position, slip.letter, ear, mouth)
		ear = next
	}

	fmt.Println(`says "cold"`)
	first.WriteString("cold")
	first.Close()
	word, _ := io.ReadAll(ear)
	fmt.Printf("hears %q\n", word)
}
