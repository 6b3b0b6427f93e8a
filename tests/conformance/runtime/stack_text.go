// runtime.Stack lays out states, calls, lines and creators as Go does.
package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

func wait(c chan int) { <-c }

func main() {
	go wait(make(chan int))
	buffer := make([]byte, 4096)
	text := ""
	for !strings.Contains(text, "[chan receive]") {
		time.Sleep(time.Millisecond)
		text = string(buffer[:runtime.Stack(buffer, true)])
	}
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		switch {
		case strings.HasPrefix(line, "goroutine "):
			fmt.Println(words[2:])
		case strings.HasPrefix(line, "\t"):
			fmt.Println("   ", filepath.Base(words[0]))
		default:
			name, _, _ := strings.Cut(strings.TrimSpace(line), "(")
			fmt.Println(name)
		}
	}
}
