// soak.py adds this file to a program, to change the number of Ps under it. The goroutine ends, so
// that a real deadlock is still reported.
package main

import (
	"math/rand"
	"runtime"
	"time"
)

func init() {
	go func() {
		for range 20 {
			runtime.GOMAXPROCS([]int{1, 2, 8, 64}[rand.Intn(4)])
			time.Sleep(time.Duration(rand.Intn(300)) * time.Microsecond)
		}
	}()
}
