package os

import (
	"errors"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// A Signal is a message from the system or another process. On Linux it is a syscall.Signal.
type Signal interface {
	String() string
	Signal()
}

// The two signals that every system has.
var (
	Interrupt Signal = syscall.SIGINT
	Kill      Signal = syscall.SIGKILL
)

var (
	// ErrProcessDone means that the process has ended.
	ErrProcessDone error = errors.New("os: process already finished")
	// ErrNoHandle means that the kernel has no handles for processes.
	ErrNoHandle error = errors.New("os: process handle unavailable")

	errReleased error = errors.New("os: process already released")
)

// A ProcAttr describes the surroundings of a new process.
type ProcAttr struct {
	Dir   string   // Its working directory, if not this one.
	Env   []string // Its environment; nil for this one.
	Files []*File  // Its standard input, output and error, and so on; nil for a closed one.
	Sys   *syscall.SysProcAttr
}

// A Process is a running program, this one or another.
type Process struct {
	Pid int

	// While mutex is held and gone is nil, the kernel cannot have given Pid to a later child.
	mutex sync.RWMutex
	gone  error
}

// FindProcess returns the process with the given number. It never fails.
func FindProcess(pid int) (*Process, error) { return &Process{Pid: pid}, nil }

// StartProcess runs the program at the path name. argv becomes its os.Args.
func StartProcess(name string, argv []string, attr *ProcAttr) (*Process, error) {
	low := &syscall.ProcAttr{Dir: attr.Dir, Env: attr.Env, Sys: attr.Sys}
	if attr.Dir != "" {
		if _, err := Stat(attr.Dir); err != nil {
			return nil, pathError("chdir", attr.Dir, cause(err))
		}
	}
	if low.Env == nil {
		low.Env = Environ()
	}
	for _, f := range attr.Files {
		low.Files = append(low.Files, f.Fd())
	}
	pid, err := syscall.ForkExec(name, argv, low)
	runtime.KeepAlive(attr) // Or the collector could close the files first.
	if err != nil {
		return nil, pathError("fork/exec", name, err)
	}
	return &Process{Pid: pid}, nil
}

func (p *Process) whilePresent(use func() error) error {
	p.mutex.RLock()
	defer p.mutex.RUnlock()
	switch {
	case p.gone != nil:
		return p.gone
	case p.Pid == -1: // The kernel would take it for every process.
		return errReleased
	case p.Pid == 0:
		return errors.New("os: process not initialized")
	}
	if err := use(); err != syscall.ESRCH {
		return err
	}
	return ErrProcessDone
}

// Signal sends sig to p.
func (p *Process) Signal(sig Signal) error {
	number, ok := sig.(syscall.Signal)
	if !ok {
		return errors.New("os: unsupported signal type")
	}
	return p.whilePresent(func() error { return syscall.Kill(p.Pid, number) })
}

// Kill makes p end at once, without waiting for it to.
func (p *Process) Kill() error { return p.Signal(Kill) }

// WithHandle calls f with a descriptor that refers to p, valid until f returns.
func (p *Process) WithHandle(f func(handle uintptr)) error {
	const openProcess = 434
	var handle uintptr
	err := p.whilePresent(func() error {
		var errno syscall.Errno
		switch handle, _, errno = syscall.RawSyscall(openProcess, uintptr(p.Pid), 0, 0); errno {
		case 0:
			return nil
		case syscall.ESRCH:
			return errno
		}
		return ErrNoHandle
	})
	if err == nil {
		defer syscall.Close(int(handle))
		f(handle)
	}
	return err
}

// Release gives p up without waiting for it.
func (p *Process) Release() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.Pid, p.gone = -1, errReleased
	return nil
}

// Wait waits for p, which must be a child, to end.
func (p *Process) Wait() (*ProcessState, error) {
	state := &ProcessState{pid: p.Pid}
	if state.pid <= 0 {
		return nil, syscall.EINVAL
	}
	// The first wait leaves the child a zombie, so that Signal needs no lock that is held for long.
	const byPid, exitedButKeep = 1, 0x1000004
	info := new([128]byte)
	for errno := syscall.EINTR; errno != 0; {
		_, _, errno = syscall.Syscall6(syscall.SYS_WAITID, byPid, uintptr(state.pid), uintptr(unsafe.Pointer(info)), exitedButKeep, 0, 0)
		if errno != 0 && errno != syscall.EINTR {
			return nil, NewSyscallError("waitid", errno)
		}
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.gone = ErrProcessDone
	if _, err := syscall.Wait4(state.pid, &state.status, 0, &state.usage); err != nil {
		return nil, NewSyscallError("wait", err)
	}
	return state, nil
}

// A ProcessState tells how a process ended.
type ProcessState struct {
	pid    int
	status syscall.WaitStatus
	usage  syscall.Rusage
}

// Pid returns the number that the process had.
func (p *ProcessState) Pid() int { return p.pid }

// Exited reports whether the process ended of its own accord, not by a signal.
func (p *ProcessState) Exited() bool { return p.status.Exited() }

// Success reports whether the process exited with status 0.
func (p *ProcessState) Success() bool { return p.status.ExitStatus() == 0 }

// ExitCode returns the exit status, or -1 if p is nil or a signal ended the process.
func (p *ProcessState) ExitCode() int {
	if p == nil {
		return -1
	}
	return p.status.ExitStatus()
}

// UserTime returns the CPU time that the process spent in its own code.
func (p *ProcessState) UserTime() time.Duration { return time.Duration(p.usage.Utime.Nano()) }

// SystemTime returns the CPU time that the process spent in the kernel.
func (p *ProcessState) SystemTime() time.Duration { return time.Duration(p.usage.Stime.Nano()) }

// Sys returns a syscall.WaitStatus.
func (p *ProcessState) Sys() any { return p.status }

// SysUsage returns a *syscall.Rusage.
func (p *ProcessState) SysUsage() any { return &p.usage }

// String returns text such as "exit status 1" or "signal: killed".
func (p *ProcessState) String() string {
	switch {
	case p == nil:
		return "<nil>"
	case p.Exited():
		return "exit status " + strconv.Itoa(p.ExitCode())
	case p.status.CoreDump():
		return "signal: " + p.status.Signal().String() + " (core dumped)"
	}
	return "signal: " + p.status.Signal().String()
}
