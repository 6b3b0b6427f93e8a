// Sorting records with a comparison function, by sort.Slice and by slices.SortFunc.
package main

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
)

type person struct {
	name string
	age  int
}

func people(n int) []person {
	all := make([]person, n)
	seed := uint32(5)
	for i := range all {
		seed = seed*1664525 + 1013904223
		all[i] = person{"p" + strconv.Itoa(int(seed>>12)), int(seed >> 8 % 90)}
	}
	return all
}

func main() {
	a, b := people(120000), people(120000)
	sort.Slice(a, func(i, j int) bool { return a[i].name < a[j].name })
	slices.SortFunc(b, func(x, y person) int {
		if c := cmp.Compare(x.age, y.age); c != 0 {
			return c
		}
		return cmp.Compare(x.name, y.name)
	})
	fmt.Println(a[0].name, a[len(a)-1].name, b[0], b[len(b)-1])
}
