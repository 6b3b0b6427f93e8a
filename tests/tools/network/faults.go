// Three mistakes that a healthy loopback never shows. The argument picks one.
package main

import (
	"io"
	"net"
	"os"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	client := must(net.Dial("tcp", listener.Addr().String()))
	server := must(listener.Accept())
	client.Write([]byte("12345678"))
	frame := make([]byte, 8)
	switch os.Args[1] {
	case "short":
		if n, err := server.Read(frame); err == nil && n != len(frame) {
			panic("half a frame")
		}
	case "delay":
		server.SetReadDeadline(time.Now().Add(10 * time.Millisecond))
		if _, err := io.ReadFull(server, frame); os.IsTimeout(err) {
			panic("too late")
		}
	case "reset":
		must(io.ReadFull(server, frame))
	}
}
