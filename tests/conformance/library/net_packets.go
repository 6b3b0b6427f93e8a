// UDP on loopback and Unix datagrams keep messages apart and name their senders.
package main

import (
	"fmt"
	"net"
	"os"
	"regexp"
	"time"
)

var port = regexp.MustCompile(`:\d+`)

func show(values ...any) { fmt.Print(port.ReplaceAllString(fmt.Sprintln(values...), ":PORT")) }

func main() {
	server, _ := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	client, _ := net.Dial("udp", server.LocalAddr().String())
	buffer := make([]byte, 4)
	for _, message := range []string{"one", "", "too long"} {
		client.Write([]byte(message))
		n, from, err := server.ReadFromUDP(buffer)
		show(string(buffer[:n]), from.String() == client.LocalAddr().String(), err)
		server.WriteTo(buffer[:n], from)
		show(client.Read(buffer))
	}
	show(client.(*net.UDPConn).WriteTo(buffer, server.LocalAddr()))
	show(server.WriteToUDP(buffer, nil))
	show(server.WriteTo(buffer, &net.UnixAddr{Name: "x", Net: "unix"}))
	show(server.Write(buffer))
	show(client.Write(make([]byte, 70000)))
	server.SetReadDeadline(time.Now().Add(time.Millisecond))
	show(server.ReadFrom(buffer))
	show(server.RemoteAddr(), server.Close(), server.Close())

	scratch, _ := os.MkdirTemp("", "packets")
	defer os.RemoveAll(scratch)
	os.Chdir(scratch)
	left, _ := net.ListenPacket("unixgram", "left")
	right, _ := net.ListenPacket("unixgram", "right")
	show(left.WriteTo([]byte("hi"), right.LocalAddr()))
	show(right.ReadFrom(buffer))
	show(left.WriteTo(buffer, &net.UnixAddr{Name: "nobody", Net: "unixgram"}))
}
