// A timer's channel looks unbuffered, and holds no old value after Stop or Reset.
package main

import (
	"fmt"
	"time"
)

func pending(c <-chan time.Time) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func failure(f func()) (caught any) {
	defer func() { caught = recover() }()
	f()
	return nil
}

func main() {
	timer := time.NewTimer(time.Millisecond)
	time.Sleep(5 * time.Millisecond)
	fmt.Println(len(timer.C), cap(timer.C), timer.Stop(), timer.Stop(), pending(timer.C))

	start := time.Now()
	fmt.Println(timer.Reset(2*time.Millisecond), (<-timer.C).Sub(start) >= 2*time.Millisecond, timer.Stop())
	timer.Reset(0)
	fmt.Println(timer.Reset(time.Hour), pending(timer.C), pending(time.After(-1)))

	ticker := time.NewTicker(time.Millisecond)
	first, second := <-ticker.C, <-ticker.C
	time.Sleep(5 * time.Millisecond)
	ticker.Reset(time.Hour)
	fmt.Println(second.After(first), first.Location() == time.Local, pending(ticker.C), time.Tick(0) == nil)
	ticker.Stop()

	calls := make(chan string)
	call := time.AfterFunc(time.Hour, func() { calls <- "called" })
	fmt.Println(call.C == nil, call.Reset(0), <-calls, call.Reset(0), <-calls, call.Stop())

	fmt.Println(failure(func() { time.NewTicker(0) }))
	fmt.Println(failure(func() { ticker.Reset(-1) }))
	fmt.Println(failure(func() { new(time.Timer).Stop() }))
	fmt.Println(failure(func() { new(time.Timer).Reset(1) }))
	fmt.Println(failure(func() { new(time.Ticker).Reset(1) }), failure(new(time.Ticker).Stop))
}
