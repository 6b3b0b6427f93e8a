// A worker panics at the job that the argument names, while the main goroutine goes on sending. One
// more goroutine has been waiting for a lock since the start.
package main

import (
	"os"
	"strconv"
	"sync"
	"time"
)

var ledger sync.Mutex

func work(jobs chan int, bad int) {
	for job := range jobs {
		if job == bad {
			panic("job " + strconv.Itoa(job) + " is bad")
		}
	}
}

func main() {
	bad, _ := strconv.Atoi(os.Args[1])
	ledger.Lock()
	go func() { ledger.Lock() }()
	time.Sleep(10 * time.Millisecond)
	jobs := make(chan int)
	go work(jobs, bad)
	for job := 0; ; job++ {
		jobs <- job
	}
}
