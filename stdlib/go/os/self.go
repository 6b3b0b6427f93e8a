package os

import (
	"internal/process"
	"strings"
	"syscall"
)

// Args is the program's name followed by its arguments.
var Args []string = firstArguments()

func firstArguments() []string {
	args := arguments()
	if len(args) > 0 {
		process.FirstName = args[0]
	}
	return args
}

func arguments() []string

// Exit ends the program at once with the given status. Deferred calls do not run.
func Exit(code int) {
	if code == 0 && process.RunsTests {
		panic("unexpected call to os.Exit(0) during test")
	}
	syscall.Exit(code)
}

// Executable returns the path of the running binary, which is the interpreter's.
func Executable() (string, error) {
	path, err := Readlink("/proc/self/exe")
	return strings.TrimSuffix(path, " (deleted)"), err
}

// Hostname returns the machine's name.
func Hostname() (name string, err error) {
	var names syscall.Utsname
	err = syscall.Uname(&names)
	var text []byte
	for i := 0; names.Nodename[i] != 0; i++ {
		text = append(text, byte(names.Nodename[i]))
	}
	return string(text), NewSyscallError("uname", err)
}

// Getpid returns the number of this process.
func Getpid() int { return syscall.Getpid() }

// Getppid returns the number of the parent process.
func Getppid() int { return syscall.Getppid() }

// Getuid returns the real user.
func Getuid() int { return syscall.Getuid() }

// Geteuid returns the effective user.
func Geteuid() int { return syscall.Geteuid() }

// Getgid returns the real group.
func Getgid() int { return syscall.Getgid() }

// Getegid returns the effective group.
func Getegid() int { return syscall.Getegid() }

// Getgroups returns the user's other groups.
func Getgroups() ([]int, error) {
	groups, err := syscall.Getgroups()
	return groups, NewSyscallError("getgroups", err)
}

// Getpagesize returns the size of a page of memory.
func Getpagesize() int { return syscall.Getpagesize() }
