package syscall

// A ProcAttr describes the surroundings of a new process.
type ProcAttr struct {
	Dir   string    // Its working directory, if not this one.
	Env   []string  // Its whole environment.
	Files []uintptr // What it gets as descriptors 0, 1, 2 and so on.
	Sys   *SysProcAttr
}

// A SysProcAttr puts a new process in a session or a group of its own.
type SysProcAttr struct {
	Setsid  bool
	Setpgid bool
	Pgid    int // With Setpgid, the group to join. Zero starts one.
}

// cStrings returns the texts as C wants them, with a nil after the last.
func cStrings(texts []string) (pointers []*byte, err error) {
	pointers = make([]*byte, len(texts)+1)
	for i := 0; i < len(texts) && err == nil; i++ {
		pointers[i], err = BytePtrFromString(texts[i])
	}
	return pointers, err
}

// A launch holds the strings for starting a program.
type launch struct {
	path, directory        *byte
	arguments, environment []*byte
}

func newLaunch(path, directory string, arguments, environment []string) (*launch, error) {
	texts, err := cStrings(append(append([]string{path, directory}, arguments...), environment...))
	if err != nil {
		return nil, err
	}
	end := 2 + len(arguments)
	return &launch{texts[0], texts[1], append(texts[2:end:end], nil), texts[end:]}, nil
}

func (l *launch) spawn(files []uintptr, grouping *SysProcAttr) (pid, _ uintptr, errno Errno)

// ForkExec runs the program at argv0 in a new process.
func ForkExec(argv0 string, argv []string, attr *ProcAttr) (pid int, err error) {
	if attr == nil {
		attr = &ProcAttr{}
	}
	launch, err := newLaunch(argv0, attr.Dir, argv, attr.Env)
	if err == nil {
		pid, err = result(launch.spawn(attr.Files, attr.Sys))
	}
	return max(pid, 0), err
}

// Exec replaces this process by the program at argv0. It returns only if it fails.
func Exec(argv0 string, argv []string, envv []string) error {
	launch, err := newLaunch(argv0, "", argv, envv)
	if err != nil {
		return err
	}
	return status(RawSyscall(SYS_EXECVE, address(launch.path), start(launch.arguments), start(launch.environment)))
}

// Wait4 waits for a child to end or stop. Either pointer may be nil.
func Wait4(pid int, wstatus *WaitStatus, options int, rusage *Rusage) (wpid int, err error) {
	return result(Syscall6(SYS_WAIT4, uintptr(pid), address(wstatus), uintptr(options), address(rusage), 0, 0))
}

// A WaitStatus says what happened to a child.
type WaitStatus uint32

// Exited reports whether the child ended of its own accord.
func (w WaitStatus) Exited() bool { return w%0x80 == 0 }

// Signaled reports whether a signal ended the child.
func (w WaitStatus) Signaled() bool { return w%0x80 != 0 && w%0x80 != 0x7f }

// Stopped reports whether the child is suspended.
func (w WaitStatus) Stopped() bool { return w%0x100 == 0x7f }

// Continued reports whether the child has resumed.
func (w WaitStatus) Continued() bool { return w == 0xffff }

// CoreDump reports whether the child left a core file.
func (w WaitStatus) CoreDump() bool { return w&0x80 != 0 && w.Signaled() }

// ExitStatus returns the child's exit code, or -1 unless it exited.
func (w WaitStatus) ExitStatus() int { return w.byteIf(w.Exited(), w>>8) }

// Signal returns the signal that ended the child, or -1.
func (w WaitStatus) Signal() Signal { return Signal(w.byteIf(w.Signaled(), w%0x80)) }

// StopSignal returns the signal that suspended the child, or -1.
func (w WaitStatus) StopSignal() Signal { return Signal(w.byteIf(w.Stopped(), w>>8)) }

func (WaitStatus) byteIf(applies bool, bits WaitStatus) int {
	if applies {
		return int(byte(bits))
	}
	return -1
}
