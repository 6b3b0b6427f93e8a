// Touches the world outside in several ways, each of which must happen once.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
)

func main() {
	fmt.Println("begin") // begin
	log, _ := os.OpenFile("log.txt", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	log.WriteString("once\n")
	info, _ := log.Stat()
	log.Close()
	seen, _ := os.ReadFile("input.txt")
	os.Remove("input.txt")
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')

	r, w, _ := os.Pipe()
	go func() {
		w.WriteString("piped")
		w.Close()
	}()
	piped, _ := io.ReadAll(r)

	said, _ := exec.Command("sh", "-c", "echo child >> log.txt; echo said").Output()
	child := exec.Command("sh", "-c", `printf 'Content-Length: 2\r\n\r\n{}\377'`)
	child.Stdout = os.Stdout
	child.Run()
	println("to stderr")
	summary := fmt.Sprintf("%d %s %q %s %q", info.Size(), seen, line, piped, said)
	fmt.Println("\nend") // end
	fmt.Println(summary) // after
}
