// To the kernel, -1 and 0 stand for many processes, so a Process with such a number takes no signal.
// Signal 0 is never delivered, which keeps a failure of this test harmless.
package main

import (
	"fmt"
	"os"
	"syscall"
)

func main() {
	for _, pid := range []int{-1, 0, os.Getpid()} {
		process, err := os.FindProcess(pid)
		fmt.Println(err, process.Signal(syscall.Signal(0)))
	}
}
