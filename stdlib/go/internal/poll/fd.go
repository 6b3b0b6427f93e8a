// Package poll lets goroutines share a file descriptor, and wait for it without holding a thread.
package poll

import (
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

// A Mode is a direction to wait in.
type Mode uint8

const (
	Read Mode = iota
	Write
)

// These are the calls of runtime/sched/poller.h.
func watch(fd int) unsafe.Pointer
func check(watcher unsafe.Pointer, mode Mode) verdict
func wait(watcher unsafe.Pointer, mode Mode) verdict
func setDeadline(watcher unsafe.Pointer, mode Mode, enabled bool, after time.Duration)
func unwatch(watcher unsafe.Pointer)
func recycle(watcher unsafe.Pointer)

type verdict uint64

const (
	ready verdict = iota
	closed
	expired
)

// An FD is an open descriptor. The kernel reuses a number as soon as it is closed, so Close only
// marks the FD and wakes its users, and the last of them to leave closes the number.
type FD struct {
	Number    int
	errClosed error
	watcher   unsafe.Pointer // Nil if calls on the descriptor block the thread.
	state     uint32         // closedBit, and oneUser for each call under way.
	writing   sync.Mutex     // Keeps the pieces of one Write together.
	open      sync.WaitGroup // For a watched descriptor, until the number is closed.
}

const (
	closedBit = 1
	oneUser   = 2
)

// New takes charge of a descriptor. If mayWatch is set and the kernel can poll it, the caller must
// see that it is non-blocking. Once it is closed, every method fails with errClosed.
func New(number int, mayWatch bool, errClosed error) *FD {
	fd := &FD{Number: number, errClosed: errClosed}
	if mayWatch {
		if fd.watcher = watch(number); fd.watcher != nil {
			fd.open.Add(1)
		}
	}
	return fd
}

// CloseWhenUnreachable leaves it to the collector to close fd if the program forgets to.
func (fd *FD) CloseWhenUnreachable() { runtime.SetFinalizer(fd, func(fd *FD) { fd.Close() }) }

func (fd *FD) Watched() bool { return fd.watcher != nil }
func (fd *FD) Closed() bool  { return atomic.LoadUint32(&fd.state)&closedBit != 0 }

// enter counts a user and adds extra to the state, unless fd is closed.
func (fd *FD) enter(extra uint32) bool {
	for {
		state := atomic.LoadUint32(&fd.state)
		if state&closedBit != 0 {
			return false
		}
		if atomic.CompareAndSwapUint32(&fd.state, state, state+oneUser+extra) {
			return true
		}
	}
}

func (fd *FD) leave() error {
	if atomic.AddUint32(&fd.state, ^uint32(oneUser-1)) != closedBit {
		return nil
	}
	if fd.watcher != nil {
		recycle(fd.watcher)
		defer fd.open.Done()
	}
	return syscall.Close(fd.Number)
}

// Close wakes the goroutines that wait for fd, and returns when they have left it. It does not
// wait for one that is blocked in the kernel.
func (fd *FD) Close() error {
	if !fd.enter(closedBit) {
		return fd.errClosed
	}
	if fd.Number > syscall.Stderr {
		runtime.SetFinalizer(fd, nil)
	}
	if fd.watcher != nil {
		unwatch(fd.watcher)
		defer fd.open.Wait()
	}
	return fd.leave()
}

func (fd *FD) errorFor(v verdict) error {
	switch v {
	case closed:
		return fd.errClosed
	case expired:
		return ErrDeadlineExceeded
	}
	return nil
}

// begin is enter for a call that obeys deadlines. Unless it fails, leave must follow.
func (fd *FD) begin(mode Mode) error {
	if !fd.enter(0) {
		return fd.errClosed
	}
	if fd.watcher != nil {
		if v := check(fd.watcher, mode); v != ready {
			fd.leave()
			return fd.errorFor(v)
		}
	}
	return nil
}

// recoverFrom returns nil when a call that failed with err should be made again.
func (fd *FD) recoverFrom(err error, mode Mode) error {
	switch {
	case err == syscall.EINTR:
		return nil
	case err == syscall.EAGAIN && fd.watcher != nil:
		return fd.errorFor(wait(fd.watcher, mode))
	}
	return err
}

// Control runs use while the number is sure to stay open.
func (fd *FD) Control(use func(number int) error) error {
	if !fd.enter(0) {
		return fd.errClosed
	}
	defer fd.leave()
	return use(fd.Number)
}

// Do is Control for a call that may have to wait: it repeats attempt while that fails with EAGAIN.
func (fd *FD) Do(mode Mode, attempt func(number int) error) error {
	err := fd.begin(mode)
	if err != nil {
		return err
	}
	defer fd.leave()
	for err == nil {
		if err = attempt(fd.Number); err == nil {
			break
		}
		err = fd.recoverFrom(err, mode)
	}
	return err
}

// Read reads once. No bytes and no error mean the end of a stream, or an empty message.
func (fd *FD) Read(p []byte) (n int, err error) {
	if len(p) == 0 && !fd.Closed() {
		return 0, nil
	}
	if err = fd.begin(Read); err != nil {
		return 0, err
	}
	for err == nil {
		if n, err = syscall.Read(fd.Number, p); err == nil {
			break
		}
		n, err = 0, fd.recoverFrom(err, Read)
	}
	fd.leave()
	return n, err
}

// Write writes all of p, or says why it could not.
func (fd *FD) Write(p []byte) (written int, err error) {
	fd.writing.Lock()
	if err = fd.begin(Write); err == nil {
		for err == nil {
			var n int
			if n, err = syscall.Write(fd.Number, p[written:]); err != nil {
				err = fd.recoverFrom(err, Write)
			} else if written += n; written == len(p) {
				break
			} else if n == 0 {
				err = io.ErrUnexpectedEOF
			}
		}
		fd.leave()
	}
	fd.writing.Unlock()
	return written, err
}

// SetDeadline makes calls in the given directions fail from t on. The zero Time means never.
func (fd *FD) SetDeadline(t time.Time, modes ...Mode) error {
	return fd.Control(func(int) error {
		if fd.watcher == nil {
			return ErrNoDeadline
		}
		for _, mode := range modes {
			setDeadline(fd.watcher, mode, !t.IsZero(), time.Until(t))
		}
		return nil
	})
}

// Raw returns fd as a syscall.RawConn.
func (fd *FD) Raw() syscall.RawConn { return rawConn{fd} }

type rawConn struct{ fd *FD }

func (c rawConn) Read(f func(uintptr) bool) error  { return c.repeat(Read, f) }
func (c rawConn) Write(f func(uintptr) bool) error { return c.repeat(Write, f) }

func (c rawConn) Control(f func(uintptr)) error {
	return c.fd.Control(func(number int) error {
		f(uintptr(number))
		return nil
	})
}

func (c rawConn) repeat(mode Mode, f func(uintptr) bool) error {
	return c.fd.Do(mode, func(number int) error {
		if f(uintptr(number)) {
			return nil
		}
		return syscall.EAGAIN
	})
}
