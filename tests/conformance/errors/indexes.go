// An index is an integer within any bounds that are known.
package main

func array() [3]int { return [3]int{} }

func main() {
	var n int
	var a [3]int
	var s []int
	var m map[string]int
	_ = n[0]
	_ = a[3]
	_ = (&a)[3]
	_ = "abc"[3]
	_ = s[-1]
	_ = s[1.5]
	_ = s["a"]
	_ = s[float64(n)]
	_ = s[uint64(1<<63)]
	_ = s[n, n]
	_ = m[1]
	_ = main[int]
	_ = n[:]
	_ = m[:]
	_ = a[:4]
	_ = s[2:1]
	_ = s[1:3:2]
	_ = "abc"[1:2:3]
	_ = array()[:]
}
