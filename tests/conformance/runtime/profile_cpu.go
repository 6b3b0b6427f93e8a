// The CPU profile names the function that is busy, with the labels that its goroutine inherited.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"runtime/pprof"
	"time"
)

var sink uint64

//go:noinline
func scramble(x uint64) uint64 { return (x*x+1)*(x>>3|1) ^ x<<7 ^ x/(x&0xff|1) }

func work(duration time.Duration) {
	for start := time.Now(); time.Since(start) < duration; {
		for range 10000 {
			sink = scramble(sink)
		}
	}
}

// profile returns the profile of some work. Its names and labels are plain text within it.
func profile(duration time.Duration) []byte {
	var packed bytes.Buffer
	if err := pprof.StartCPUProfile(&packed); err != nil {
		panic(err)
	}
	done := make(chan bool)
	pprof.Do(context.Background(), pprof.Labels("job", "scrambling"), func(context.Context) {
		go func() {
			work(duration)
			done <- true
		}()
	})
	<-done
	pprof.StopCPUProfile()
	reader, err := gzip.NewReader(&packed)
	if err != nil {
		panic(err)
	}
	data, _ := io.ReadAll(reader)
	return data
}

func main() {
	pprof.StartCPUProfile(io.Discard)
	fmt.Println(pprof.StartCPUProfile(io.Discard))
	pprof.StopCPUProfile()

	// A busy machine gives the program little CPU time, so it works for as long as it takes.
	var data []byte
	for duration := 50 * time.Millisecond; duration < 20*time.Second; duration *= 2 {
		if data = profile(duration); bytes.Contains(data, []byte("main.scramble")) {
			break
		}
	}
	for _, text := range []string{"main.scramble", "main.work", "profile_cpu.go", "scrambling"} {
		fmt.Println(text, bytes.Contains(data, []byte(text)))
	}
}
