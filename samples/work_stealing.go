// Stealing: a P with nothing to do takes half of another P's queue.
//
// To count the ways of placing queens on a chessboard, each goroutine starts one more for every
// safe square in its row. They all land on their parent's P, so only thieves spread the work.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

const parallelRows = 2

type search struct {
	size      int
	solutions atomic.Int64
	pending   sync.WaitGroup
}

// place fills the board from row on. The masks hold the attacked squares of that row.
func (s *search) place(row int, columns, left, right uint) {
	if row == s.size {
		s.solutions.Add(1)
		return
	}
	for free := ^(columns | left | right) & (1<<s.size - 1); free != 0; free &= free - 1 {
		queen := free & -free
		next := func() { s.place(row+1, columns|queen, (left|queen)<<1, (right|queen)>>1) }
		if row < parallelRows {
			s.pending.Go(next)
		} else {
			next()
		}
	}
}

func main() {
	runtime.GOMAXPROCS(4)
	for size := 4; size <= 9; size++ {
		s := &search{size: size}
		s.place(0, 0, 0, 0)
		s.pending.Wait()
		fmt.Printf("%d queens: %3d ways\n", size, s.solutions.Load())
	}
}
