// Is collected many times with deep stacks, and folds the moment of each collection into its steps.
package main

import "runtime"

var kept []byte

func descend(depth int, names [4]string) int {
	last := names[3]
	if depth > 0 {
		return descend(depth-1, names) + 1
	}
	var memory runtime.MemStats
	for memory.NumGC < 4 {
		kept = make([]byte, 8<<10)
		runtime.ReadMemStats(&memory)
	}
	return len(last)
}

func main() { println(descend(2000, [4]string{})) }
