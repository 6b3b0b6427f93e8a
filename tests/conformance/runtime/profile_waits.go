// The goroutine, block and mutex profiles show who waits where, and who made them wait.
package main

import (
	"context"
	"fmt"
	"regexp"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
)

func text(profile string, debug int) string {
	var out strings.Builder
	pprof.Lookup(profile).WriteTo(&out, debug)
	return out.String()
}

// show prints the count, the labels and the calls of the record that has the given function.
func show(profile, function string) {
	count := regexp.MustCompile(`(\d+) @`)
	call := regexp.MustCompile(`labels: .*|(main\.(receive|acquire|release)|sync\.\(\*Mutex\)\.\w+)\+`)
	for record := range strings.SplitSeq(text(profile, 1), "\n\n") {
		if strings.Contains(record, function+"+") {
			calls := call.FindAllString(strings.ReplaceAll(record, "internal/sync.(", ""), -1)
			fmt.Println(profile, count.FindStringSubmatch(record)[1], calls)
		}
	}
}

func await(state string, goroutines int) {
	for strings.Count(text("goroutine", 2), "["+state) < goroutines {
		runtime.Gosched()
	}
}

var lock sync.Mutex

//go:noinline
func receive(c chan int) { <-c }

//go:noinline
func acquire() { lock.Lock() }

//go:noinline
func release() { lock.Unlock() }

func main() {
	runtime.SetBlockProfileRate(1)
	fmt.Println(runtime.SetMutexProfileFraction(1), runtime.SetMutexProfileFraction(-1))

	var group sync.WaitGroup
	c := make(chan int)
	pprof.Do(context.Background(), pprof.Labels("role", "receiver"), func(context.Context) {
		for range 3 {
			group.Go(func() { receive(c) })
		}
	})
	await("chan receive", 3)
	runtime.GC() // Only the goroutines refer to the labels.
	show("goroutine", "main.receive")
	close(c)
	group.Wait()
	show("block", "main.receive")

	lock.Lock()
	group.Go(acquire)
	await("sync.Mutex.Lock", 1)
	release()
	group.Wait()
	show("block", "main.acquire")
	show("mutex", "main.release")

	fmt.Println(pprof.Lookup("threadcreate").Count() > 0)
}
