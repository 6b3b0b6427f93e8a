// Packages slices, sort, maps, bits and the containers agree with Go on seeded random input.
package main

import (
	"cmp"
	"container/heap"
	"container/list"
	"container/ring"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"os"
	"slices"
	"sort"
)

func some(most int) []int {
	s := make([]int, below(most+1), most+below(4))
	for i := range s {
		s[i] = below(30) - 5
	}
	return s
}

type queue struct{ sort.IntSlice }

func (q *queue) Push(x any) { q.IntSlice = append(q.IntSlice, x.(int)) }
func (q *queue) Pop() (x any) {
	x, q.IntSlice = q.IntSlice[q.Len()-1], q.IntSlice[:q.Len()-1]
	return x
}

func main() {
	const count = 200
	digest("sort", count, func() string {
		s := some(60)
		a, b, c, d := slices.Clone(s), slices.Clone(s), slices.Clone(s), slices.Clone(s)
		slices.Sort(a)
		slices.SortStableFunc(b, func(x, y int) int { return cmp.Compare(x%4, y%4) })
		sort.SliceStable(c, func(i, j int) bool { return c[i]%3 > c[j]%3 })
		sort.Sort(sort.Reverse(sort.IntSlice(d)))
		words, floats, small := []string{}, []float64{math.NaN(), math.Inf(-1)}, []int8{}
		for _, x := range s {
			words, floats, small = append(words, fmt.Sprint(x)), append(floats, float64(x)/4), append(small, int8(x*9))
		}
		slices.Reverse(floats)
		sort.Strings(words)
		sort.Float64s(floats)
		slices.Sort(small)
		at, found := slices.BinarySearch(a, 7)
		return show(a, b, c, d, words, floats, small, at, found, sort.SearchInts(a, 9), slices.IsSorted(s), slices.Compact(a))
	})
	digest("edit", count, func() string {
		s := some(8)
		i := below(len(s) + 1)
		j, v := i+below(len(s)-i+1), s[below(len(s)+1):]
		log := show(s, i, j, v, slices.Collect(slices.Chunk(s, 3)), slices.Concat(s, v), slices.Compare(s, v), slices.Index(s, 3))
		switch below(4) {
		case 0:
			return log + show(slices.Insert(s, i, v...))
		case 1:
			return log + show(slices.Replace(s, i, j, v...))
		case 2:
			return log + show(slices.Delete(s, i, j), s)
		}
		return log + show(slices.DeleteFunc(s, func(x int) bool { return x%2 == 0 }), s)
	})
	digest("maps", count, func() string {
		m := maps.Collect(slices.All(some(6)))
		clone := maps.Clone(m)
		maps.DeleteFunc(clone, func(_, v int) bool { return v < 0 })
		return show(clone, maps.Equal(m, clone), slices.Sorted(maps.Keys(clone)), slices.Sorted(maps.Values(m)))
	})
	digest("heap", count, func() string {
		q := &queue{append(some(20), 1, 2)}
		heap.Init(q)
		heap.Push(q, below(30))
		at := below(q.Len())
		q.IntSlice[at] = below(30)
		heap.Fix(q, at)
		return show(heap.Pop(q), heap.Remove(q, below(q.Len())), q.IntSlice)
	})
	digest("list", count, func() string {
		var l list.List
		elements := []*list.Element{list.New().PushBack(-1), l.PushBack(0)}
		for i := range 20 {
			a, b := elements[below(len(elements))], elements[below(len(elements))]
			[]func(){
				func() { elements = append(elements, l.PushFront(i), l.PushBack(-i)) },
				func() { l.InsertBefore(i, a); l.InsertAfter(i, b) }, func() { l.Remove(a) },
				func() { l.MoveToFront(a); l.MoveToBack(b) }, func() { l.MoveBefore(a, b) }, func() { l.MoveAfter(a, b) },
			}[below(6)]()
		}
		l.PushFrontList(&l)
		l.PushBackList(&l)
		var values []any
		for e, back := l.Front(), l.Back(); e != nil; e, back = e.Next(), back.Prev() {
			values = append(values, e.Value, back.Value)
		}
		return show(l.Len(), values)
	})
	digest("ring", count, func() string {
		r := ring.New(1 + below(6))
		for i := range r.Len() {
			r.Move(i).Value = i
		}
		var values []any
		for _, part := range []*ring.Ring{r.Link(ring.New(below(3))), r.Move(-below(9)).Unlink(below(8)), r} {
			part.Do(func(v any) { values = append(values, v, part.Len()) })
		}
		return show(values)
	})
	digest("bits", count, func() string {
		k := below(200) - 100
		x, y := state>>below(65), state|1
		high, low := bits.Mul64(x, y)
		sum, carry := bits.Add32(uint32(x), uint32(y), 1)
		difference, borrow := bits.Sub64(x, y, 1)
		quotient, remainder := bits.Div64(x%y, low, y)
		return show(bits.Len64(x), bits.LeadingZeros16(uint16(x)), bits.TrailingZeros8(uint8(x)), bits.OnesCount(uint(x)),
			bits.RotateLeft8(uint8(x), k), bits.RotateLeft32(uint32(x), k), bits.RotateLeft64(x, k), bits.Reverse16(uint16(x)),
			bits.Reverse(uint(x)), bits.ReverseBytes32(uint32(x)), high, low, sum, carry, difference, borrow, quotient, remainder,
			bits.Rem32(uint32(x), uint32(low), uint32(y)))
	})
}

var state uint64 = 1

func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % n
}

func text(most int, pieces ...string) (s string) {
	for range below(most + 1) {
		s += pieces[below(len(pieces))]
	}
	return s
}

// digest prints a checksum of many results. With an argument, the program prints them all.
func digest(name string, count int, result func() string) {
	var sum uint64
	for range count {
		line := result()
		if len(os.Args) > 1 {
			fmt.Println(name, line)
		}
		for i := range len(line) {
			sum = sum*1099511628211 + uint64(line[i])
		}
	}
	fmt.Printf("%s %016x\n", name, sum)
}

func show(values ...any) string { return fmt.Sprintf("%#v", values) }
