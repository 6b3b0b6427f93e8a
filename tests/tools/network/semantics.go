// What Linux does with sockets and pipes, case by case. Go wrote semantics.out from the real kernel,
// and the simulation must print the same.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cause leaves out the addresses, which differ from run to run.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func connect(network, address string) (client, server net.Conn) {
	listener := must(net.Listen(network, address))
	defer listener.Close()
	client = must(net.Dial(network, listener.Addr().String()))
	return client, must(listener.Accept())
}

func tcp() (client, server *net.TCPConn) {
	c, s := connect("tcp", "127.0.0.1:0")
	return c.(*net.TCPConn), s.(*net.TCPConn)
}

func read(from io.Reader) string {
	buffer := make([]byte, 64)
	n, err := from.Read(buffer)
	return fmt.Sprintf("%q/%v", buffer[:n], cause(err))
}

func write(to io.Writer, text string) string {
	n, err := io.WriteString(to, text)
	time.Sleep(10 * time.Millisecond) // For the kernel's answer.
	return fmt.Sprintf("%d/%v", n, cause(err))
}

func closing() {
	c, s := tcp()
	fmt.Println("addresses", c.LocalAddr().String() == s.RemoteAddr().String(),
		c.RemoteAddr().String() == s.LocalAddr().String())
	write(c, "a")
	c.CloseWrite()
	fmt.Println("half close", read(s), read(s), write(s, "b"), read(c), write(c, "c"))

	c, s = tcp()
	s.Close()
	fmt.Println("closed", read(c), write(c, "a"), write(c, "b"), read(c))

	c, s = tcp()
	write(c, "unread")
	write(s, "last")
	s.Close()
	fmt.Println("reset", read(c), read(c), read(c), write(c, "a"))

	c, s = tcp()
	s.SetLinger(0)
	s.Close()
	fmt.Println("no linger", write(c, "a"), write(c, "b"))

	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	waiting := must(net.Dial("tcp", listener.Addr().String()))
	_, taken := net.Listen("tcp", listener.Addr().String())
	listener.Close()
	_, refused := net.Dial("tcp", listener.Addr().String())
	fmt.Println("listener", cause(taken), read(waiting), cause(refused))
}

func deadlines() {
	c, s := tcp()
	c.SetReadDeadline(time.Now().Add(20 * time.Millisecond))
	fmt.Println("read deadline", read(c))
	c.SetWriteDeadline(time.Now().Add(100 * time.Millisecond))
	n, err := c.Write(make([]byte, 16<<20))
	fmt.Println("write deadline", n > 0, cause(err))
	s.Close()
	c, s = tcp()
	time.AfterFunc(10*time.Millisecond, func() { s.Close() })
	fmt.Println("closed while reading", read(s), read(c))
}

func copying(folder string) {
	name := filepath.Join(folder, "file")
	os.WriteFile(name, bytes.Repeat([]byte("x"), 100_000), 0o600)
	first, firstEnd := tcp()
	second, secondEnd := tcp()
	go func() {
		io.Copy(first, must(os.Open(name)))
		(&net.Buffers{[]byte("y"), []byte("z")}).WriteTo(first)
		first.Close()
	}()
	go func() {
		io.Copy(second, firstEnd)
		second.Close()
	}()
	all := must(io.ReadAll(secondEnd))
	fmt.Println("copied", len(all), string(all[len(all)-3:]))

	c, s := tcp()
	sent, offset := 0, int64(99_998)
	must(c.SyscallConn()).Control(func(fd uintptr) {
		sent = must(syscall.Sendfile(int(fd), int(must(os.Open(name)).Fd()), &offset, 10))
	})
	fmt.Println("sendfile", sent, offset, read(s))

	file := must(c.File())
	c.Close()
	copied := must(net.FileConn(file))
	file.Close()
	write(copied, "through a copy")
	copied.Close()
	fmt.Println("dup", read(s), read(s))
}

func otherKinds(folder string) {
	c, s := connect("unix", filepath.Join(folder, "socket"))
	write(c, "a")
	c.Close()
	fmt.Println("unix", read(s), read(s), write(s, "b"))

	listener := must(net.Listen("tcp", ":0"))
	port := listener.Addr().(*net.TCPAddr).Port
	must(net.Dial("tcp4", fmt.Sprint("127.0.0.1:", port)))
	fmt.Println("wildcard", must(listener.Accept()).RemoteAddr().(*net.TCPAddr).IP)

	server := must(net.ListenPacket("udp", "127.0.0.1:0"))
	client := must(net.Dial("udp", server.LocalAddr().String()))
	write(client, "too long")
	write(client, "two")
	buffer := make([]byte, 3)
	n, from, _ := server.ReadFrom(buffer)
	server.WriteTo(buffer[:n], from)
	fmt.Println("udp", read(client), read(server.(io.Reader)), from.String() == client.LocalAddr().String())
}

func pipes() {
	r, w, _ := os.Pipe()
	w.SetWriteDeadline(time.Now().Add(20 * time.Millisecond))
	n, err := w.Write(make([]byte, 100_000))
	fmt.Println("full pipe", n, cause(err))
	r.Close()
	w.SetWriteDeadline(time.Time{})
	fmt.Println("broken pipe", write(w, "a"))

	var raw [2]int
	syscall.Pipe(raw[:])
	written := make(chan int)
	go func() {
		n := must(syscall.Write(raw[1], make([]byte, 200_000)))
		syscall.Close(raw[1])
		written <- n
	}()
	all := must(io.ReadAll(os.NewFile(uintptr(raw[0]), "raw")))
	fmt.Println("blocking pipe", len(all), <-written)
}

func children() {
	r, w, _ := os.Pipe()
	write(w, "written before the child")
	w.Close()
	cat := exec.Command("cat")
	cat.Stdin = r
	fmt.Println("pipe to child", string(must(cat.Output())))

	c, s := tcp()
	write(c, "early ")
	file := must(s.File())
	echo := exec.Command("cat")
	echo.Stdin, echo.Stdout = file, file
	echo.Start()
	s.Close()
	file.Close()
	write(c, "late")
	c.CloseWrite()
	inner, innerEnd := tcp()
	must(io.Copy(inner, c))
	inner.Close()
	fmt.Println("socket to child", string(must(io.ReadAll(innerEnd))), echo.Wait())

	_, err := exec.Command("/no/such/program").Output()
	fmt.Println("no child", cause(err))

	r, w, _ = os.Pipe()
	write(w, "by name")
	named := must(os.Open(fmt.Sprint("/dev/fd/", r.Fd())))
	fmt.Println("reopened", read(named))
}

func main() {
	debug.SetGCPercent(-1) // A collection would close the sockets that a case has left open.
	folder := must(os.MkdirTemp("", "net"))
	defer os.RemoveAll(folder)
	closing()
	deadlines()
	copying(folder)
	otherKinds(folder)
	pipes()
	children()
}
