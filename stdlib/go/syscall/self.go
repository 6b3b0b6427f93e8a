package syscall

// Exit ends the program at once.
func Exit(code int)

func ask(trap, argument uintptr) int {
	answer, _, _ := RawSyscall(trap, argument, 0, 0)
	return int(answer)
}

// Getpid returns the number of this process.
func Getpid() (pid int) { return ask(SYS_GETPID, 0) }

// Getppid returns the number of the parent process.
func Getppid() (ppid int) { return ask(SYS_GETPPID, 0) }

// Getpgrp returns the number of this process's group.
func Getpgrp() (pid int) { return ask(SYS_GETPGRP, 0) }

// Gettid returns the number of the thread that is running the caller.
func Gettid() (tid int) { return ask(SYS_GETTID, 0) }

// Getuid returns the real user.
func Getuid() (uid int) { return ask(SYS_GETUID, 0) }

// Geteuid returns the effective user.
func Geteuid() (euid int) { return ask(SYS_GETEUID, 0) }

// Getgid returns the real group.
func Getgid() (gid int) { return ask(SYS_GETGID, 0) }

// Getegid returns the effective group.
func Getegid() (egid int) { return ask(SYS_GETEGID, 0) }

// Getgroups returns the user's other groups.
func Getgroups() (gids []int, err error) {
	narrow := make([]uint32, max(ask(SYS_GETGROUPS, 0), 0))
	count, err := result(RawSyscall(SYS_GETGROUPS, uintptr(len(narrow)), start(narrow), 0))
	for _, gid := range narrow[:max(count, 0)] {
		gids = append(gids, int(gid))
	}
	return gids, err
}

// Getpagesize returns the size of a page of memory.
func Getpagesize() int

// Umask sets the permissions that new files are denied, and returns the old ones.
func Umask(mask int) (oldmask int) { return ask(SYS_UMASK, uintptr(mask)) }

// An Rlimit is the present and the highest allowed limit of a resource.
type Rlimit struct{ Cur, Max uint64 }

// Getrlimit reads a limit.
func Getrlimit(resource int, rlim *Rlimit) error {
	return status(RawSyscall(SYS_GETRLIMIT, uintptr(resource), address(rlim), 0))
}

// Setrlimit changes a limit.
func Setrlimit(resource int, rlim *Rlimit) error {
	return status(RawSyscall(SYS_SETRLIMIT, uintptr(resource), address(rlim), 0))
}

// An Rusage counts the resources that a process has used.
type Rusage struct {
	Utime, Stime                                       Timeval
	Maxrss, Ixrss, Idrss, Isrss, Minflt, Majflt, Nswap int64
	Inblock, Oublock, Msgsnd, Msgrcv                   int64
	Nsignals, Nvcsw, Nivcsw                            int64
}

// Getrusage reads the counts of this process, this thread or the finished children.
func Getrusage(who int, rusage *Rusage) error {
	return status(RawSyscall(SYS_GETRUSAGE, uintptr(who), address(rusage), 0))
}

// A Utsname names the system and the machine. A zero byte ends each field.
type Utsname struct {
	Sysname, Nodename, Release, Version, Machine, Domainname [65]int8
}

// Uname fills buf.
func Uname(buf *Utsname) error { return status(RawSyscall(SYS_UNAME, address(buf), 0, 0)) }
