// Has a long recvq, and a long buffer of long values. This line is also longer than the source pane.
package main

import (
	"strings"
	"time"
)

const size = 20

func wait(gate chan int) {
	<-gate
}

func fill(shelf chan string) {
	for range size {
		shelf <- strings.Repeat("W", 40)
	}
}

func main() {
	gate := make(chan int)
	shelf := make(chan string, size)
	for range size {
		go wait(gate)
	}
	time.Sleep(time.Hour)
	fill(shelf)
	close(gate)
}
