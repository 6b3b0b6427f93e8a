// Large copies and conversions keep their memory alive while other goroutines collect.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
)

func main() {
	var isOver atomic.Bool
	done := make(chan bool)
	go func() {
		for !isOver.Load() {
			runtime.GC()
		}
		close(done)
	}()
	pointers := make([]*int, 100000)
	for i := range 100 {
		pointers[i*1000] = &i
	}
	for round := range 6 {
		text := strings.Repeat("é", 1<<18) + fmt.Sprint(round)
		data := append([]byte(string([]rune(text))), text...)
		copy(pointers[1000:], pointers)
		clear(pointers[:1000])
		pointers = append(pointers[:len(pointers):len(pointers)], nil)
		sum := 0
		for _, pointer := range pointers {
			if pointer != nil {
				sum += *pointer
			}
		}
		fmt.Printf("%.4x %d %v %d\n", sha256.Sum256(data), bytes.Count(data, []byte{0xc3}),
			string(data[:len(text)]) == text, sum)
	}
	isOver.Store(true)
	<-done
}
