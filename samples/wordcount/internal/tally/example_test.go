package tally_test

import (
	"fmt"
	"slices"

	"example.com/wordcount/internal/tally"
)

func ExampleTop() {
	rolls := []int{6, 2, 6, 3, 2, 6, 1}
	fmt.Println(tally.Top(slices.Values(rolls), 3))
	// Output: [{6 3} {2 2} {1 1}]
}
