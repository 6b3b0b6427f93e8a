// A server and its client. Nearly all of the goroutines, channels and locks are the library's.
package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
)

var (
	visits sync.Mutex
	total  int
)

func count(w http.ResponseWriter, _ *http.Request) {
	visits.Lock()
	defer visits.Unlock()
	total++
	fmt.Fprintln(w, total)
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	go http.Serve(listener, http.HandlerFunc(count))
	for range 3 {
		response, err := http.Get("http://" + listener.Addr().String())
		if err != nil {
			panic(err)
		}
		io.Copy(io.Discard, response.Body)
		response.Body.Close()
	}
}
