// The heap profile charges each sampled object to the line that allocated it, and counts its end.
package main

import (
	"fmt"
	"runtime"
)

type node struct{ words [6]*node }

var (
	kept    []*node
	dropped []byte
)

//go:noinline
func keep() { kept = append(kept, new(node)) }

//go:noinline
func drop() { dropped = make([]byte, 1000) }

// totals adds up the records of objects of one size that one function has made.
func totals(function string, size int64) (line int, allocated, inUse int64) {
	records := make([]runtime.MemProfileRecord, 1000)
	n, _ := runtime.MemProfile(records, true)
	for _, record := range records[:n] {
		frames := runtime.CallersFrames(record.Stack())
		for more := record.AllocBytes == size*record.AllocObjects; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); frame.Function == function {
				line = frame.Line
				allocated += record.AllocObjects
				inUse += record.InUseObjects()
			}
		}
	}
	return line, allocated, inUse
}

func main() {
	kept = make([]*node, 0, 100)
	kept = append(kept, new(node)) // The new rate must hold also for a size that is in use already.
	runtime.MemProfileRate = 1
	for range 30 {
		keep()
		drop()
	}
	runtime.MemProfileRate = 0
	dropped = nil
	runtime.GC()
	runtime.GC()
	fmt.Println(totals("main.drop", 1024))
	fmt.Println(totals("main.keep", 48))
}
