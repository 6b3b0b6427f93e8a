// G, M and P: goroutines run in parallel, one on each P.
//
// Every row of the picture is a goroutine. Try GOMAXPROCS=1 and GOMAXPROCS=4 under `time`, and
// watch the queues drain with GODEBUG=schedtrace=10.
package main

import (
	"fmt"
	"strings"
	"sync"
)

const (
	width, height = 76, 23
	patience      = 2000
	shades        = " .,:;-=+*%"
)

func shade(c complex128) byte {
	z := 0i
	for step := range patience {
		if z = z*z + c; real(z)*real(z)+imag(z)*imag(z) > 4 {
			return shades[min(step/2, len(shades)-1)]
		}
	}
	return '@'
}

func main() {
	var rows [height]string
	var painters sync.WaitGroup
	for y := range rows {
		painters.Go(func() {
			row := make([]byte, width)
			for x := range row {
				row[x] = shade(complex(float64(x)/26-2.2, float64(y-height/2)/10))
			}
			rows[y] = strings.TrimRight(string(row), " ")
		})
	}
	painters.Wait()
	fmt.Println(strings.Join(rows[:], "\n"))
}
