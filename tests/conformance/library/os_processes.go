// The environment, child processes, and the texts of errors and signals.
package main

import (
	"fmt"
	"io"
	"os"
	"syscall"
)

func shell(script string, output *os.File) *os.Process {
	child, err := os.StartProcess("/bin/sh", []string{"sh", "-c", script}, &os.ProcAttr{Dir: "/", Files: []*os.File{nil, output}})
	if err != nil {
		panic(err)
	}
	return child
}

func main() {
	os.Clearenv()
	fmt.Println(os.Setenv("A", "1"), os.Setenv("B_2", "x=y"), os.Setenv("A", ""), os.Setenv("", "v"), os.Setenv("C=", "v"))
	fmt.Println(os.Environ())
	fmt.Println(os.LookupEnv("A"))
	fmt.Println(os.UserHomeDir())
	fmt.Println(os.UserCacheDir())
	for _, text := range []string{"$B_2.${B_2}", "$", "$$", "$1x", "${", "${}a", "${a b}", "$ $-", "a$é"} {
		fmt.Printf("%q ", os.Expand(text, func(name string) string { return "<" + name + ">" }))
	}
	fmt.Println(os.ExpandEnv("[$B_2$NONE]"))

	r, w, _ := os.Pipe()
	child := shell("echo $B_2 $PWD; exit 3", w)
	w.Close()
	io.Copy(os.Stdout, r)
	state, err := child.Wait()
	fmt.Println(state, err, state.ExitCode(), state.Exited(), state.Success(), state.Pid() == child.Pid, child.Kill())

	child = shell("exec /bin/sleep 60", nil)
	fmt.Println(child.Signal(syscall.SIGTERM))
	state, _ = child.Wait()
	fmt.Println(state, state.ExitCode(), state.Sys().(syscall.WaitStatus).Signal())
	fmt.Println(os.StartProcess("/no/such/program", nil, &os.ProcAttr{}))

	for number := range 135 {
		fmt.Println(syscall.Errno(number).Error())
	}
	for number := range 34 {
		fmt.Println(syscall.Signal(number))
	}
}
