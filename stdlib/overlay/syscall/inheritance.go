package syscall

//minigo:rename forkAndExecInChild startChild
//minigo:additions

// beforeChild lets a seeded run hand to the kernel the simulated pipes and sockets that a child
// process is about to get.
func beforeChild(descriptors []uintptr)

// The child reports a failure to start through pipe.
func forkAndExecInChild(argv0 *byte, argv, envv []*byte, chroot, dir *byte, attr *ProcAttr, sys *SysProcAttr, pipe int) (int, Errno) {
	beforeChild(append([]uintptr{uintptr(pipe)}, attr.Files...))
	return startChild(argv0, argv, envv, chroot, dir, attr, sys, pipe)
}
