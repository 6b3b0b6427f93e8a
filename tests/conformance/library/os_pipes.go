// A goroutine that waits for a pipe is woken by data, by a deadline or by Close.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"
)

func main() {
	r, w, _ := os.Pipe()
	buffer := make([]byte, 4)
	r.SetReadDeadline(time.Now().Add(time.Millisecond))
	_, err := r.Read(buffer)
	fmt.Println(err, os.IsTimeout(err), errors.Is(err, os.ErrDeadlineExceeded))

	r.SetReadDeadline(time.Time{})
	go func(w *os.File) {
		w.Write(make([]byte, 1<<20))
		w.Close()
	}(w)
	fmt.Println(io.Copy(io.Discard, r))

	r, w, _ = os.Pipe()
	time.AfterFunc(time.Millisecond, func() { r.Close() })
	_, err = r.Read(buffer)
	fmt.Println(err, errors.Is(err, os.ErrClosed))
	r.Close()
	for err = nil; err == nil; {
		_, err = w.Write(buffer)
	}
	fmt.Println(err, errors.Is(err, syscall.EPIPE))

	r, w, _ = os.Pipe()
	original := os.Stdout
	os.Stdout = w
	fmt.Print("captured")
	os.Stdout = original
	w.Close()
	text, _ := io.ReadAll(r)
	fmt.Printf("%q\n", text)
}
