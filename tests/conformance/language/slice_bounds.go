// Each kind of index and slice expression has its own message when it is out of range.
package main

import "fmt"

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	s, text, array := make([]int, 2, 4), "abc", [3]int{}
	var none *[3]int
	negative, five, huge := -1, 5, uint64(1<<63)
	try(func() { _ = s[negative] })
	try(func() { _ = s[five-3] })
	try(func() { _ = s[huge] })
	try(func() { _ = s[:five] })
	try(func() { _ = s[five-2:] })
	try(func() { _ = s[1:five:4] })
	try(func() { _ = s[:1:five] })
	try(func() { _ = text[five:] })
	try(func() { _ = text[:huge] })
	try(func() { array[five] = 1 })
	try(func() { _ = array[:five] })
	try(func() { _ = none[:] })
	try(func() { _ = [3]int(s) })
	try(func() { _ = make([]int, five, 2) })
	try(func() { fmt.Println(len(none), (*[2]int)(s), s[1:4], cap(s[4:4])) })
}
