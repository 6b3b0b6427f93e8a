// Function literals and the bodies of ranges over functions are numbered within their function, in
// source order. Code that plainly never runs is not counted.
package main

import (
	"fmt"
	"runtime"
)

const debug = false

//go:noinline
func who() {
	pc, _, line, _ := runtime.Caller(1)
	fmt.Println(line, runtime.FuncForPC(pc).Name())
}

//go:noinline
func run(f func()) bool { f(); return true }

//go:noinline
func once(yield func() bool) { yield() }

//go:noinline
func after(f func()) func(func() bool) { f(); return once }

var called = run(func() { who() })
var static = func() { who() }

func ranges() {
	run(func() { who() })
	for range once {
		who()
		run(func() {
			for range once {
				who()
				run(func() { who() })
			}
			run(func() { who() })
		})
		for range once {
			who()
			run(func() { who() })
		}
	}
	for range after(func() { who() }) {
		who()
		run(func() { who() })
	}
}

func generic[T any]() {
	for range once {
		run(func() { who() })
	}
}

func sourceOrder() {
	for i := 0; run(func() { who() }) && i < 1; run(func() { who(); i++ }) {
		run(func() { who() })
	}
	switch {
	default:
		run(func() { who() })
	case !run(func() { who() }):
	}
	seen := map[bool]bool{}
	seen[run(func() { who() })] = run(func() { who() })
}

func deadCode() {
	if debug {
		run(func() {})
	} else {
		run(func() { who() })
	}
	if debug && run(func() {}) {
		run(func() {})
	}
	for debug {
		run(func() {})
	}
	switch runtime.GOOS {
	case "plan9":
		run(func() {})
	default:
		run(func() { who() })
	}
	const _ = len([1]func(){func() {}})
	{
		goto end
		run(func() {})
	}
end:
	run(func() { who() })
}

func main() {
	run(static)
	ranges()
	generic[int]()
	sourceOrder()
	deadCode()
}
