// An unexported name of the library is "not exported" if an exported declaration leads to it, and
// otherwise undefined.
package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
)

func main() {
	var _ os.file
	var _ bytes.readOp
	slices.insertionSortOrdered([]int{}, 0, 0)
	var _ fmt.pp
	fmt.newPrinter()
	fmt.println()
	strings.explode("", 0)
}
