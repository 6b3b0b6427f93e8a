// Only a function takes these directives.
package main

//go:noinline
import _ "fmt"

func first() {}

//go:noinline
var a int

type (
	//go:nosplit
	b int
)

func main() {
	//go:norace
	const c = 1
}
