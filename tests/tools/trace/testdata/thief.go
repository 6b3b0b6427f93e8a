// The main goroutine keeps its P until the others have run, so a second P must steal them.
package main

import "sync/atomic"

func main() {
	for range 20 {
		// The thief is kept busy until the ring is long.
		var isBusy, isFilled atomic.Bool
		go func() {
			for isBusy.Store(true); !isFilled.Load(); {
			}
		}()
		for !isBusy.Load() {
		}
		var done atomic.Int32
		for range 30 {
			go done.Add(1)
		}
		for isFilled.Store(true); done.Load() < 30; {
		}
	}
}
