// The left side must be assignable, and the right side must suit it.
package main

type point struct{ x int }
type celsius float64

func pair() (int, string) { return 0, "" }

func main() {
	var n int
	var s string
	var c celsius
	points := map[int]point{}
	n = s
	n = nil
	n = 1.5
	c = float64(n)
	s, n = pair()
	n, s = points[0]
	n = pair()
	n, s = 1
	n, s, c = pair()
	n = 1, 2
	_ = nil
	points[0].x = 1
	s[0] = 'a'
	pair = nil
	1 = n
	s++
	n += s
	_ += 1
	s -= "a"
	points[0].x, m := 1, 2
	var a, b = 1
	var d = nil
	e := pair()
	var f int = "a"
	g := 1 << 70
	_, _ = c, m
}
