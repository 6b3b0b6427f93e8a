// A loop over an iterator behaves the same whether or not the compiler merges the two.
package main

import (
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
)

func count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func evens(from, to int) iter.Seq2[any, [3]int] {
	return func(yield func(any, [3]int) bool) {
		for ; from < to; from++ {
			if from%2 == 0 && !yield(from, [3]int{from, 1, 2}) {
				break
			}
		}
	}
}

func tidy() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; yield(i); i++ {
		}
		fmt.Println("tidied")
	}
}

func deaf() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < 3 && (yield(i) || true); i++ {
		}
	}
}

type list[T any] struct {
	value T
	next  *list[T]
}

func (l *list[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for ; l != nil && yield(l.value); l = l.next {
		}
	}
}

type named struct{ *list[string] }

func find(wanted int) (place int, found bool) {
	defer func() { place *= 10 }()
	for i := range count(9) {
		defer fmt.Println("deferred in", i)
		for j := range count(i) {
			if i+j == wanted {
				return i, true
			}
		}
	}
	return -1, false
}

func first[T any](l *list[T]) (zero T) {
	for value := range l.All() {
		return value
	}
	return
}

func main() {
	fmt.Println(find(3))

	s := []int{1, 2, 3}
	for i, value := range slices.Backward(s) {
		s = append(s, i, value)
	}
	n := 3
	for range count(n) {
		n++
	}
	fmt.Println(s, n)

	var later []func() int
outer:
	for i := range count(5) {
		for j := range slices.Values(s) {
			switch {
			case i == 1:
				continue outer
			case i == 3:
				goto done
			case j == 2:
				continue
			case j == 3:
				break
			default:
				later = append(later, func() int { i += 10; return i + j })
			}
		}
	}
done:
	for _, f := range later {
		fmt.Print(f(), " ")
	}

	var key any
	var row [3]int
	for key, row = range evens(3, 20) {
		if row[0] > 7 {
			break
		}
	}
	fmt.Println(key, row)

	words := named{&list[string]{"a", &list[string]{"b", nil}}}
	for word := range words.All() {
		for other := range maps.Keys(map[string]bool{word: true}) {
			fmt.Print(word, other)
		}
	}
	fmt.Println(first(words.list), first[int](nil))

	for i := range tidy() {
		for j := range count(3) {
			if i == 1 && j == 1 {
				goto left
			}
		}
	}
left:
	for range count(1) {
		for depth := range 3 {
			_, _, line, _ := runtime.Caller(depth)
			fmt.Println("line", line)
		}
	}

	defer func() { fmt.Println(recover()) }()
	defer func() {
		for range count(1) {
			fmt.Println("in a loop:", recover())
		}
	}()
	for range deaf() {
		break
	}
}
