// Talks to itself through a socket, with other files open so that their numbers matter.
package main

import (
	"io"
	"net"
	"os"
)

func main() {
	source, _ := os.Open("sockets.go")
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	go func() {
		server, _ := listener.Accept()
		io.CopyN(server, source, 8)
		server.Close()
	}()
	client, _ := net.Dial("tcp", listener.Addr().String())
	bytes, _ := io.ReadAll(client)
	got, address := string(bytes), listener.Addr().String()
	println(got, address) // end
}
