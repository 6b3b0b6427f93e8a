// Channels, selects, locks, timers, pipes, pinned threads and collections all at once lose nothing.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"
)

const workers, rounds = 8, 40

func produce(id int, small, large chan<- *[]int) {
	if id == 0 {
		runtime.LockOSThread()
	}
	for i := range rounds {
		batch := []int{id, i}
		for sent := false; !sent; {
			select {
			case small <- &batch:
				sent = true
			case large <- &batch:
				sent = true
			case <-time.After(20 * time.Microsecond):
			}
		}
		if i == 5*id && id%3 == 0 {
			runtime.GC()
		}
	}
}

func main() {
	small, large := make(chan *[]int), make(chan *[]int, 4)
	reader, writer, _ := os.Pipe()
	var producers, consumers sync.WaitGroup
	var lock sync.RWMutex
	seen := map[[2]int]int{}
	for id := range workers {
		producers.Go(func() { produce(id, small, large) })
		consumers.Go(func() {
			for batch := range []chan *[]int{small, large}[id%2] {
				key := [2]int(*batch)
				lock.Lock()
				seen[key]++
				lock.Unlock()
				lock.RLock()
				count := seen[key]
				lock.RUnlock()
				writer.Write([]byte{byte(count)})
			}
		})
	}
	go func() {
		producers.Wait()
		close(small)
		close(large)
		consumers.Wait()
		writer.Close()
	}()
	counts, err := io.ReadAll(reader)
	total := 0
	for _, count := range counts {
		total += int(count)
	}
	lock.RLock()
	fmt.Println(len(seen), len(counts), total, err)
}
