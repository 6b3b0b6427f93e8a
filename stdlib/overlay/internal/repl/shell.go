package repl

import (
	"fmt"
	"os"
)

// ShellFailed tells the prompt how the last call of Shell ended.
var ShellFailed bool

// Shell runs a command. It is started from Go so that it gets the environment as inputs have set it.
func Shell(_, _ string, command any) {
	ShellFailed = true
	streams := &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, os.Stderr}}
	shell, err := os.StartProcess("/bin/sh", []string{"sh", "-c", "--", command.(string)}, streams)
	var ending *os.ProcessState
	if err == nil {
		ending, err = shell.Wait()
	}
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
	case !ending.Success():
		fmt.Fprintln(os.Stderr, ending)
	default:
		ShellFailed = false
	}
}
