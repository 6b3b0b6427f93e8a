// Goroutines that once went deep give their stacks back, and still get what they were waiting for.
package main

import (
	"fmt"
	"os"
	"runtime"
	"sync"
)

//go:noinline
func deep(depth int) int {
	var local [16]int
	local[depth%16] = depth
	if depth == 0 {
		return 0
	}
	return deep(depth-1) + local[depth%16] - depth + 1
}

func stackBytes() uint64 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.StackInuse
}

func main() {
	in, out, other := make(chan string), make(chan [2]int), make(chan string)
	reader, writer, _ := os.Pipe()
	var wasDeep, done sync.WaitGroup
	results := make([]any, 4)
	for i, wait := range []func() any{
		func() any { text, ok := <-in; return fmt.Sprint(text, ok) },
		func() any { out <- [2]int{3, 4}; return "sent" },
		func() any {
			select {
			case text := <-other:
				return text
			case <-make(chan int):
				return nil
			}
		},
		func() any { _, err := reader.Read(make([]byte, 1)); return err },
	} {
		wasDeep.Add(1)
		done.Go(func() {
			var kept [8]int
			kept[i] = deep(50000)
			wasDeep.Done()
			results[i] = fmt.Sprint(wait(), " ", kept[i], " ", deep(1000))
		})
	}
	wasDeep.Wait()
	before := stackBytes()
	for range 12 {
		runtime.GC()
	}
	fmt.Println("shrunk:", stackBytes() < before/8)
	in <- "received"
	fmt.Println(<-out)
	other <- "selected"
	writer.Close()
	done.Wait()
	fmt.Println(results...)
}
