// Package os gives access to files, the environment and other processes.
package os

import (
	"errors"
	"internal/poll"
	"io"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// A File is an open file, pipe or directory, which many goroutines may use at once. One that waits
// for a pipe parks; one that waits for a disk or a terminal holds its thread.
type File struct {
	fd              *poll.FD
	name            string
	appends         bool
	madeNonblocking bool
	inRoot          bool

	listingMutex sync.Mutex
	listing      []byte // Directory records that have been fetched but not returned.
}

// Older names of io.SeekStart, io.SeekCurrent and io.SeekEnd.
const (
	SEEK_SET int = 0
	SEEK_CUR int = 1
	SEEK_END int = 2
)

// Name returns the name under which f was opened.
func (f *File) Name() string { return f.name }

func (f *File) failure(op string, err error) error {
	if err == poll.ErrFileClosed {
		err = ErrClosed
	}
	return pathError(op, f.name, err)
}

func (f *File) control(op string, use func(number int) error) error {
	if f == nil {
		return ErrInvalid
	}
	return f.failure(op, f.fd.Control(use))
}

// Close frees the descriptor. Calls that are waiting for a pipe fail with ErrClosed.
func (f *File) Close() error {
	if f == nil {
		return ErrInvalid
	}
	return f.failure("close", f.fd.Close())
}

// Read reads up to len(b) bytes. At the end it returns io.EOF.
func (f *File) Read(b []byte) (n int, err error) {
	if f == nil {
		return 0, ErrInvalid
	}
	if n, err = f.fd.Read(b); err != nil {
		return n, f.failure("read", err)
	}
	if n == 0 && len(b) > 0 {
		return 0, io.EOF
	}
	return n, nil
}

// dieOfBrokenPipe raises SIGPIPE, unless os/signal has been told to catch or ignore it.
func dieOfBrokenPipe()

// Write writes all of b or fails. A broken pipe on standard output or error ends the program.
func (f *File) Write(b []byte) (n int, err error) {
	if f == nil {
		return 0, ErrInvalid
	}
	if n, err = f.fd.Write(b); err == nil {
		return n, nil
	}
	if err == syscall.EPIPE && (f.fd.Number == 1 || f.fd.Number == 2) {
		dieOfBrokenPipe()
	}
	return n, f.failure("write", err)
}

// WriteString is Write for a string.
func (f *File) WriteString(s string) (n int, err error) {
	return f.Write(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// ReadAt fills b from the offset off, or fails. It leaves the file's position alone.
func (f *File) ReadAt(b []byte, off int64) (n int, err error) {
	return f.transferAt("read", syscall.Pread, b, off)
}

// WriteAt writes b at the offset off. It leaves the file's position alone.
func (f *File) WriteAt(b []byte, off int64) (n int, err error) {
	if f != nil && f.appends {
		return 0, errors.New("os: invalid use of WriteAt on file opened with O_APPEND")
	}
	return f.transferAt("write", syscall.Pwrite, b, off)
}

func (f *File) transferAt(op string, transfer func(int, []byte, int64) (int, error), b []byte, offset int64) (done int, err error) {
	if f != nil && offset < 0 {
		return 0, f.failure(op+"at", errors.New("negative offset"))
	}
	err = f.control(op, func(number int) error {
		for done < len(b) {
			count, err := transfer(number, b[done:], offset+int64(done))
			if count <= 0 {
				return err
			}
			done += count
		}
		return nil
	})
	if err == nil && done < len(b) {
		err = io.EOF
	}
	return done, err
}

// ReadFrom writes everything that r has to f.
func (f *File) ReadFrom(r io.Reader) (n int64, err error) {
	if f == nil {
		return 0, ErrInvalid
	}
	return io.Copy(struct{ io.Writer }{f}, r)
}

// WriteTo writes the rest of f to w.
func (f *File) WriteTo(w io.Writer) (n int64, err error) {
	if f == nil {
		return 0, ErrInvalid
	}
	return io.Copy(w, struct{ io.Reader }{f})
}

// Seek moves the position of the next Read or Write, and returns it.
func (f *File) Seek(offset int64, whence int) (ret int64, err error) {
	err = f.control("seek", func(number int) (err error) {
		f.listingMutex.Lock()
		defer f.listingMutex.Unlock()
		f.listing = nil
		ret, err = syscall.Seek(number, offset, whence)
		return err
	})
	return max(ret, 0), err
}

// Stat describes f.
func (f *File) Stat() (FileInfo, error) {
	info := &fileStat{}
	if err := f.control("stat", func(number int) error { return syscall.Fstat(number, &info.sys) }); err != nil {
		return nil, err
	}
	info.name = lastElement(f.name)
	return info, nil
}

// Sync waits until what was written to f is on the disk.
func (f *File) Sync() error { return f.control("sync", syscall.Fsync) }

// Chdir makes f the working directory.
func (f *File) Chdir() error { return f.control("chdir", syscall.Fchdir) }

// Truncate sets f's size.
func (f *File) Truncate(size int64) error {
	return f.control("truncate", func(number int) error { return syscall.Ftruncate(number, size) })
}

// Chmod sets f's permissions.
func (f *File) Chmod(mode FileMode) error {
	return f.control("chmod", func(number int) error { return syscall.Fchmod(number, kernelMode(mode)) })
}

// Chown sets f's owner and group. -1 leaves one as it is.
func (f *File) Chown(uid, gid int) error {
	return f.control("chown", func(number int) error { return syscall.Fchown(number, uid, gid) })
}

// SetDeadline makes reads and writes fail from t on, or never for the zero Time. A regular file
// gives ErrNoDeadline.
func (f *File) SetDeadline(t time.Time) error { return f.setDeadline(t, poll.Read, poll.Write) }

// SetReadDeadline is SetDeadline for reads alone.
func (f *File) SetReadDeadline(t time.Time) error { return f.setDeadline(t, poll.Read) }

// SetWriteDeadline is SetDeadline for writes alone.
func (f *File) SetWriteDeadline(t time.Time) error { return f.setDeadline(t, poll.Write) }

func (f *File) setDeadline(t time.Time, modes ...poll.Mode) error {
	if f == nil {
		return ErrInvalid
	}
	return f.fd.SetDeadline(t, modes...)
}

// Fd returns f's descriptor and makes it blocking, which stops deadlines from working.
func (f *File) Fd() uintptr {
	descriptor := ^uintptr(0)
	f.control("fd", func(number int) error {
		if descriptor = uintptr(number); f.madeNonblocking {
			return syscall.SetNonblock(number, false)
		}
		return nil
	})
	return descriptor
}

// SyscallConn gives access to f's descriptor without the drawback of Fd.
func (f *File) SyscallConn() (syscall.RawConn, error) {
	if f == nil {
		return nil, ErrInvalid
	}
	return f.fd.Raw(), nil
}
