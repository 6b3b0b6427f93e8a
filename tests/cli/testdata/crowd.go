// Starts the echo server whose command follows, holds 10,000 connections to it, and interrupts it.
package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	r, w, _ := os.Pipe()
	server := must(os.StartProcess(os.Args[1], os.Args[1:], &os.ProcAttr{Files: []*os.File{nil, w, os.Stderr}}))
	defer server.Kill()
	w.Close()
	output := bufio.NewReader(r)
	address := strings.Fields(must(output.ReadString('\n')))[2]

	crowd := make([]net.Conn, 10000)
	for i := range crowd {
		crowd[i] = must(net.Dial("tcp", address))
		must(fmt.Fprintf(crowd[i], "%05d", i))
	}
	echoed, closed := 0, 0
	reply := make([]byte, 5)
	for i, conn := range crowd {
		if must(io.ReadFull(conn, reply)); string(reply) == fmt.Sprintf("%05d", i) {
			echoed++
		}
	}
	fmt.Fprintln(os.Stderr, len(must(os.ReadDir(fmt.Sprintf("/proc/%d/task", server.Pid)))), "threads")

	server.Signal(os.Interrupt)
	for _, conn := range crowd {
		if _, err := conn.Read(reply); err == io.EOF {
			closed++
		}
	}
	fmt.Println(echoed, "echoed,", closed, "closed")
	fmt.Print(string(must(io.ReadAll(output))), must(server.Wait()), "\n")
}
