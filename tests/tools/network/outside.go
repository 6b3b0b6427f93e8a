// With no argument, it prints an address and tells one client the year and how many ticks it has seen.
// With an address, it is that client. With "child", it starts itself as its own client.
package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"sync/atomic"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(listener net.Listener) {
	connection := must(listener.Accept())
	defer connection.Close()
	fmt.Fprint(connection, "server in 2000: ", time.Now().Year() == 2000)
}

func main() {
	if len(os.Args) > 1 && os.Args[1] != "child" {
		connection := must(net.Dial("tcp", os.Args[1]))
		fmt.Printf("%s, client in 2000: %v\n", must(io.ReadAll(connection)), time.Now().Year() == 2000)
		return
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	if len(os.Args) > 1 {
		go serve(listener)
		os.Stdout.Write(must(exec.Command(must(os.Executable()), listener.Addr().String()).Output()))
		return
	}
	var hours atomic.Int32
	go func() {
		for range time.Tick(time.Hour) {
			hours.Add(1)
		}
	}()
	fmt.Println(listener.Addr())
	serve(listener)
	time.Sleep(time.Millisecond)
	fmt.Println(hours.Load(), "hours")
}
