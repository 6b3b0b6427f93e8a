// Using a bubble's channel from outside is a fatal error, and a traceback names the bubble.
package main

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
)

func run(t *testing.T) {
	var escaped chan int
	synctest.Test(t, func(*testing.T) {
		escaped = make(chan int)
		go func() { escaped <- 1 }()
		synctest.Wait()
		stacks := make([]byte, 1<<16)
		stacks = stacks[:runtime.Stack(stacks, true)]
		states := regexp.MustCompile(`\[.*bubble.*\]`).FindAllString(string(stacks), -1)
		for _, state := range slices.Sorted(slices.Values(states)) {
			fmt.Println(state)
		}
		<-escaped
	})
	close(escaped)
}

func main() {
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: "Outsider", F: run}}, nil, nil)
}
