// Generic containers: shortest paths over a grid with a heap, a set and an iterator.
package main

import (
	"fmt"
	"iter"
)

type heap[T any] struct {
	items []T
	less  func(a, b T) bool
}

func (h *heap[T]) len() int { return len(h.items) }

func (h *heap[T]) push(item T) {
	h.items = append(h.items, item)
	for i := len(h.items) - 1; i > 0 && h.less(h.items[i], h.items[(i-1)/2]); i = (i - 1) / 2 {
		h.items[i], h.items[(i-1)/2] = h.items[(i-1)/2], h.items[i]
	}
}

func (h *heap[T]) pop() T {
	top, last := h.items[0], len(h.items)-1
	h.items[0] = h.items[last]
	h.items = h.items[:last]
	for i := 0; 2*i+1 < last; {
		child := 2*i + 1
		if child+1 < last && h.less(h.items[child+1], h.items[child]) {
			child++
		}
		if !h.less(h.items[child], h.items[i]) {
			break
		}
		h.items[i], h.items[child] = h.items[child], h.items[i]
		i = child
	}
	return top
}

type set[T comparable] map[T]struct{}

func (s set[T]) add(item T) bool {
	_, had := s[item]
	s[item] = struct{}{}
	return !had
}

type point struct{ x, y int }

type visit struct {
	at   point
	cost int
}

const side = 400

func neighbours(p point) iter.Seq[point] {
	return func(yield func(point) bool) {
		for _, step := range [...]point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			q := point{p.x + step.x, p.y + step.y}
			if q.x >= 0 && q.y >= 0 && q.x < side && q.y < side && !yield(q) {
				return
			}
		}
	}
}

func main() {
	queue := &heap[visit]{less: func(a, b visit) bool { return a.cost < b.cost }}
	queue.push(visit{})
	seen := set[point]{}
	total := 0
	for queue.len() > 0 {
		v := queue.pop()
		if !seen.add(v.at) {
			continue
		}
		total += v.cost
		for q := range neighbours(v.at) {
			queue.push(visit{q, v.cost + 1 + (q.x*q.x+q.y*7)%9})
		}
	}
	fmt.Println(len(seen), total)
}
