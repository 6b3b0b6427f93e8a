// Recursion past debug.SetMaxStack is fatal, and cannot be recovered.
package main

import (
	"fmt"
	"runtime/debug"
)

func depth(n int) int { return depth(n+1) + 1 }

func main() {
	fmt.Println(debug.SetMaxStack(1 << 20))
	defer func() { fmt.Println("not printed", recover()) }()
	depth(0)
}
