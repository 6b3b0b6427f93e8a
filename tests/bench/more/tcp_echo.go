// Lines sent to an echo server on loopback, and read back, by several clients at once.
package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
)

func serve(listener net.Listener) {
	for {
		connection, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer connection.Close()
			buffer := make([]byte, 1024)
			for {
				n, err := connection.Read(buffer)
				if err != nil {
					return
				}
				connection.Write(buffer[:n])
			}
		}()
	}
}

func talk(address string, received chan<- int) {
	connection, err := net.Dial("tcp", address)
	if err != nil {
		panic(err)
	}
	defer connection.Close()
	reader, total := bufio.NewReader(connection), 0
	for range 1500 {
		io.WriteString(connection, "is anybody there?\n")
		line, err := reader.ReadString('\n')
		if err != nil {
			panic(err)
		}
		total += len(line)
	}
	received <- total
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	go serve(listener)
	const clients = 16
	received, total := make(chan int), 0
	for range clients {
		go talk(listener.Addr().String(), received)
	}
	for range clients {
		total += <-received
	}
	fmt.Println(total)
}
