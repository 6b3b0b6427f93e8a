// Buffered channels: a sender waits only when the buffer is full, and close wakes everyone.
//
// The shelf holds three loaves. The baker fills it and then waits with the fourth in hand; each
// sale moves that loaf onto the shelf and lets the baker go on.
package main

import "fmt"

func main() {
	loaves := []string{"rye", "spelt", "sourdough", "brioche", "focaccia", "soda bread"}
	shelf := make(chan string, 3)
	open := make(chan struct{})

	go func() {
		for baked, loaf := range loaves {
			if baked == cap(shelf) {
				fmt.Printf("the shelf has %d of %d, so the %s must wait\n", len(shelf), cap(shelf), loaf)
				close(open)
			}
			shelf <- loaf
		}
		close(shelf)
	}()

	<-open
	for loaf := range shelf {
		fmt.Println("sold:", loaf)
	}
	loaf, ok := <-shelf
	fmt.Printf("a latecomer gets %q, %v\n", loaf, ok)
}
