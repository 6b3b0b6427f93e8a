// What tests commonly ask of the library.
package main

import (
	"fmt"
	"testing"
)

func TestTable(t *testing.T) {
	t.Cleanup(func() {})
	for _, name := range []string{"first case", "second"} {
		t.Run(name, func(t *testing.T) {
			t.Helper()
			t.Parallel()
			t.Logf("%s", t.Name())
		})
	}
}

func TestSkipped(t *testing.T) { t.Skip("skipped") }

func Example() {
	fmt.Println(1)
	// Output: 1
}
