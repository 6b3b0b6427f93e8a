// The poller: a goroutine for each connection, yet only a handful of threads.
//
// A goroutine that waits for a socket parks, and the scheduler readies it when the kernel has news.
// Start this with `minigo run samples/echo/server.go`, talk to it with `nc localhost 7007`, and
// stop it with Ctrl-C.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"
	"os/signal"
	"sync"
)

// echo sends back whatever arrives, until the client hangs up or the server stops.
func echo(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	// Closing a connection is the way to wake a goroutine that is waiting to read from it.
	forget := context.AfterFunc(ctx, func() { conn.Close() })
	defer forget()

	buffer := make([]byte, 1024)
	for {
		n, err := conn.Read(buffer)
		if err != nil {
			return
		}
		if _, err := conn.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func main() {
	address := "127.0.0.1:7007"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	listener, err := net.Listen("tcp", address)
	if err != nil {
		log.Fatal(err)
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	fmt.Println("listening on", listener.Addr())

	var clients sync.WaitGroup
	served := 0
	for ; ; served++ {
		conn, err := listener.Accept()
		if err != nil && ctx.Err() != nil {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		clients.Go(func() { echo(ctx, conn) })
	}
	clients.Wait()
	fmt.Println("stopped after", served, "connections")
}
