// Finalizers and cleanups run once their object is unreachable, unless they are cancelled.
package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

type Resource struct {
	name string
	_    [64]byte
}

func (r *Resource) String() string { return r.name }

var events = make(chan string, 10)

func abandon() {
	runtime.SetFinalizer(&Resource{name: "pointer"}, func(r *Resource) { events <- r.name })
	runtime.SetFinalizer(&Resource{name: "interface"}, func(s fmt.Stringer) (ignored [9]int) {
		events <- s.String()
		return
	})
	runtime.AddCleanup(&Resource{}, func(name string) { events <- name }, "cleanup")

	cancelled := &Resource{name: "cancelled"}
	runtime.SetFinalizer(cancelled, func(r *Resource) { events <- r.name })
	runtime.SetFinalizer(cancelled, nil)
	runtime.AddCleanup(cancelled, func(name string) { events <- name }, "stopped").Stop()
	runtime.KeepAlive(cancelled)
}

func main() {
	kept := &Resource{name: "kept"}
	runtime.SetFinalizer(kept, func(r *Resource) { events <- r.name })
	abandon()

	var seen []string
	for len(seen) < 3 {
		runtime.GC()
		select {
		case name := <-events:
			seen = append(seen, name)
		case <-time.After(time.Millisecond):
		}
	}
	slices.Sort(seen)
	fmt.Println(seen, len(events))
	runtime.KeepAlive(kept)
}
