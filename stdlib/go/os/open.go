package os

import (
	"internal/at"
	"internal/poll"
	"internal/process"
	"io"
	"syscall"
)

// Flags for OpenFile: one of the first three, with any of the others.
const (
	O_RDONLY int = syscall.O_RDONLY
	O_WRONLY int = syscall.O_WRONLY
	O_RDWR   int = syscall.O_RDWR
	O_APPEND int = syscall.O_APPEND
	O_CREATE int = syscall.O_CREAT
	O_EXCL   int = syscall.O_EXCL
	O_SYNC   int = syscall.O_SYNC
	O_TRUNC  int = syscall.O_TRUNC
)

// DevNull is the file that is always empty.
const DevNull = "/dev/null"

// The standard streams.
var (
	Stdin  *File = NewFile(0, "/dev/stdin")
	Stdout *File = NewFile(1, "/dev/stdout")
	Stderr *File = openStderr()
)

func openStderr() *File {
	f := NewFile(2, "/dev/stderr")
	process.FirstStderr = f
	return f
}

// NewFile takes charge of an open descriptor. Deadlines work only if it is non-blocking.
func NewFile(fd uintptr, name string) *File {
	if int(fd) < 0 {
		return nil
	}
	flags, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, fd, syscall.F_GETFL, 0)
	if errno != 0 {
		flags = 0
	}
	return wrapDescriptor(int(fd), name, int(flags), flags&syscall.O_NONBLOCK != 0)
}

func wrapDescriptor(number int, name string, flags int, mayWatch bool) *File {
	f := &File{fd: poll.New(number, mayWatch, poll.ErrFileClosed), name: name, appends: flags&O_APPEND != 0}
	if number > 2 {
		f.fd.CloseWhenUnreachable()
	}
	return f
}

// adopt wraps a descriptor that this package opened, and so may make non-blocking.
func adopt(number int, name string, flags int) *File {
	f := wrapDescriptor(number, name, flags, flags&syscall.O_DIRECTORY == 0)
	if f.fd.Watched() && flags&syscall.O_NONBLOCK == 0 {
		f.madeNonblocking = syscall.SetNonblock(number, true) == nil
	}
	return f
}

// OpenFile opens a file with flags such as O_RDWR. One that it creates gets perm, less the umask.
func OpenFile(name string, flag int, perm FileMode) (*File, error) {
	number, err := at.Path(name).Open(flag, kernelMode(perm))
	if err != nil {
		return nil, pathError("open", name, err)
	}
	return adopt(number, name, flag), nil
}

// Open opens a file for reading.
func Open(name string) (*File, error) { return OpenFile(name, O_RDONLY, 0) }

// Create opens a file for reading and writing, after creating or emptying it.
func Create(name string) (*File, error) { return OpenFile(name, O_RDWR|O_CREATE|O_TRUNC, 0o666) }

// Pipe returns two files. What is written to w can be read from r.
func Pipe() (r *File, w *File, err error) {
	ends := make([]int, 2)
	if err := syscall.Pipe2(ends, syscall.O_CLOEXEC); err != nil {
		return nil, nil, NewSyscallError("pipe2", err)
	}
	return adopt(ends[0], "|0", O_RDONLY), adopt(ends[1], "|1", O_WRONLY), nil
}

// ReadFile returns the contents of a file.
func ReadFile(name string) ([]byte, error) { return readAndClose(Open(name)) }

func readAndClose(f *File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer f.Close()
	size := 0
	if info, err := f.Stat(); err == nil {
		size = int(info.Size())
	}
	// The spare byte lets the read that finds the end happen without growing.
	data := make([]byte, 0, max(size+1, 512))
	for err == nil {
		if len(data) == cap(data) {
			data = append(data, 0)[:len(data)]
		}
		var count int
		count, err = f.Read(data[len(data):cap(data)])
		data = data[:len(data)+count]
	}
	if err == io.EOF {
		err = nil
	}
	return data, err
}

// WriteFile replaces the contents of a file, creating it with perm if need be.
func WriteFile(name string, data []byte, perm FileMode) error {
	return writeWhole(OpenFile, name, data, perm)
}

func writeWhole(open func(string, int, FileMode) (*File, error), name string, data []byte, perm FileMode) error {
	f, err := open(name, O_WRONLY|O_CREATE|O_TRUNC, perm)
	if err != nil {
		return err
	}
	if _, err := f.Write(data); err != nil {
		f.Close()
		return err
	}
	return f.Close()
}
