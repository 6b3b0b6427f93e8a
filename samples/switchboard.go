// Select: wait on several channels at once, and be fair to those that are ready.
package main

import (
	"fmt"
	"time"
)

func caller(words ...string) <-chan string {
	line := make(chan string)
	go func() {
		defer close(line)
		for _, word := range words {
			line <- word
		}
	}()
	return line
}

// answer listens to both lines until both hang up. A nil channel is never ready, which is how a
// case is switched off.
func answer(north, south <-chan string) (fromNorth, fromSouth []string) {
	for north != nil || south != nil {
		select {
		case word, ok := <-north:
			if !ok {
				north = nil
				continue
			}
			fromNorth = append(fromNorth, word)
		case word, ok := <-south:
			if !ok {
				south = nil
				continue
			}
			fromSouth = append(fromSouth, word)
		}
	}
	return fromNorth, fromSouth
}

func main() {
	fmt.Println(answer(caller("is", "it", "snowing"), caller("no", "it", "is", "sunny")))

	ringing := make(chan struct{})
	close(ringing)
	first := 0
	for range 1000 {
		select {
		case <-ringing:
			first++
		case <-ringing:
		}
	}
	fmt.Println("two ringing lines are answered about equally:", 400 < first && first < 600)

	select {
	case <-make(chan string):
	case <-time.After(10 * time.Millisecond):
		fmt.Println("a silent line times out")
	}
}
