// The main goroutine keeps its P until the others have run, so a second P must steal them.
package main

import "sync/atomic"

func main() {
	for range 20 {
		var done atomic.Int32
		for range 6 {
			go done.Add(1)
		}
		for done.Load() < 6 {
		}
	}
}
