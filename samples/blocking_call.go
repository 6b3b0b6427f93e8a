// System calls: a thread that is stuck in the kernel loses its P to another thread.
//
// The guest waits in a raw read(2), which blocks its whole thread, and there is only one P. Sysmon
// hands that P to a second thread, so the cook can get on with dinner.
package main

import (
	"fmt"
	"runtime"
	"syscall"
	"time"
)

func main() {
	runtime.GOMAXPROCS(1)
	hatch := make([]int, 2)
	if err := syscall.Pipe(hatch); err != nil {
		panic(err)
	}

	go func() {
		for _, step := range []string{"chops onions", "stirs the pot", "adds salt"} {
			time.Sleep(5 * time.Millisecond)
			fmt.Println("the cook", step)
		}
		if _, err := syscall.Write(hatch[1], []byte("soup")); err != nil {
			panic(err)
		}
	}()

	plate := make([]byte, 16)
	n, err := syscall.Read(hatch[0], plate)
	if err != nil {
		panic(err)
	}
	fmt.Printf("the guest gets %s\n", plate[:n])
}
