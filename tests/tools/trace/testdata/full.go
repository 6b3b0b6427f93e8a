// A sender waits at a full channel until a receiver makes room.
package main

import "time"

func main() {
	shelf := make(chan string, 3)
	time.AfterFunc(time.Hour, func() { <-shelf })
	for _, loaf := range []string{"rye", "spelt", "sourdough", "brioche"} {
		shelf <- loaf
	}
	<-shelf
}
