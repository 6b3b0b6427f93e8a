// The body of a range over a function can return, defer and branch as any loop's body can.
package main

import "fmt"

func count(yield func(int) bool) {
	defer fmt.Print("done ")
	for i := 0; i < 4 && yield(i); i++ {
	}
}

func find() (found int) {
	defer func() { found *= 10 }()
	for i := range count {
		for j := range count {
			defer fmt.Print("deferred", j, " ")
			if i+j == 1 {
				return i + 7
			}
		}
	}
	return -1
}

func try(iterator func(func() bool), body func()) {
	defer func() { fmt.Println(recover()) }()
	for range iterator {
		body()
		break
	}
}

func main() {
	fmt.Println(find())
	var last int
outer:
	for last = range count {
		for j := range count {
			switch {
			case last == 0:
				continue outer
			case j == 2:
				goto end
			}
		}
	}
end:
	fmt.Println(last)
	try(func(yield func() bool) { yield(); yield() }, func() {})
	try(func(yield func() bool) { defer func() { recover() }(); yield() }, func() { panic(1) })
	var kept func() bool
	try(func(yield func() bool) { kept = yield }, func() {})
	try(func(func() bool) { kept() }, func() {})
}
