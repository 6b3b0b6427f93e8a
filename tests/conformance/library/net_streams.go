// TCP on loopback, Unix sockets and Pipe: data, deadlines, and Close waking those who wait.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"syscall"
	"time"
)

var port = regexp.MustCompile(`:\d+`)

func show(values ...any) { fmt.Print(port.ReplaceAllString(fmt.Sprintln(values...), ":PORT")) }

func exercise(client, server net.Conn) {
	show(client.LocalAddr().Network(), client.LocalAddr(), client.RemoteAddr(), server.RemoteAddr())
	go client.Write(make([]byte, 8<<20))
	show(io.CopyN(io.Discard, server, 8<<20))

	buffer := make([]byte, 8)
	server.SetReadDeadline(time.Now().Add(time.Millisecond))
	_, err := server.Read(buffer)
	show(err, err.(net.Error).Timeout(), errors.Is(err, os.ErrDeadlineExceeded))
	server.SetDeadline(time.Unix(1, 0))
	show(server.Write(buffer))
	server.SetDeadline(time.Time{})

	time.AfterFunc(time.Millisecond, func() { server.Close() })
	_, err = server.Read(buffer)
	show(err, errors.Is(err, net.ErrClosed), server.Close(), server.SetDeadline(time.Now()))
	show(client.Read(buffer))
	client.Close()
}

func pair(listener net.Listener) (client, server net.Conn) {
	client, _ = net.DialTimeout(listener.Addr().Network(), listener.Addr().String(), time.Minute)
	server, _ = listener.Accept()
	return client, server
}

func listen(network, address string) net.Listener {
	listener, _ := net.Listen(network, address)
	show(net.Listen(network, listener.Addr().String()))
	exercise(pair(listener))
	return listener
}

func main() {
	exercise(net.Pipe())

	listener := listen("tcp", "127.0.0.1:0")
	client, server := pair(listener)
	go func(conn net.Conn) {
		io.Copy(conn, conn)
		conn.Close()
	}(server)
	io.WriteString(client, "half closed")
	client.(*net.TCPConn).CloseWrite()
	echo, err := io.ReadAll(client)
	show(string(echo), err)
	show(client.Write(echo))

	client, server = pair(listener)
	server.(*net.TCPConn).SetLinger(0)
	server.Close()
	show(client.Read(echo))

	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	_, err = new(net.Dialer).DialContext(cancelled, "tcp", listener.Addr().String())
	show(err, errors.Is(err, context.Canceled))

	listener.(*net.TCPListener).SetDeadline(time.Now().Add(time.Millisecond))
	show(listener.Accept())
	listener.(*net.TCPListener).SetDeadline(time.Time{})
	time.AfterFunc(time.Millisecond, func() { listener.Close() })
	show(listener.Accept())

	// A connected socket keeps its port from others and refuses connections to it.
	holder, _ := net.Listen("tcp", "127.0.0.1:0")
	client, server = pair(holder)
	_, err = net.Dial("tcp", client.LocalAddr().String())
	show(err, errors.Is(err, syscall.ECONNREFUSED), client.Close(), server.Close())

	scratch, _ := os.MkdirTemp("", "sockets")
	defer os.RemoveAll(scratch)
	os.Chdir(scratch)
	listen("unix", "socket").Close()
	show(net.Dial("unix", "socket"))
}
