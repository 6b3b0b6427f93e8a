// A bubble whose goroutines are all durably blocked, with no timer to wait for, panics.
package main

import (
	"testing"
	"testing/synctest"
)

func run(t *testing.T) {
	go synctest.Test(t, func(*testing.T) { make(chan int) <- 1 })
	select {}
}

func main() {
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: "Deadlock", F: run}}, nil, nil)
}
