// Imports, variables and labels must be used, and writing to a variable is not using it.
package main

import (
	"fmt"
	. "math"
	text "strings"
)

func main() {
	var declared int
	written := 1
	written = 2
	counted := 0
	counted++
	inner := 0
	func() { inner = 1 }()
	for index, value := range "ab" {
	}
	switch kind := any(1).(type) {
	case int:
	}
idle:
	for {
	}
}
