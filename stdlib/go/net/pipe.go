package net

import (
	"io"
	"os"
	"sync"
	"time"
)

// Pipe returns the two ends of a connection in memory. It has no buffer, so a write lasts until
// the other end has read all of it.
func Pipe() (Conn, Conn) {
	changed := sync.NewCond(new(sync.Mutex))
	first := &pipe{changed: changed}
	first.peer = &pipe{changed: changed, peer: first}
	return first, first.peer
}

type pipe struct {
	peer    *pipe
	writing sync.Mutex // Held through one Write.
	changed *sync.Cond // Shared by both ends. Its lock guards the fields below.

	closed                      bool
	offering                    bool // A Write, perhaps of no bytes, is waiting for a reader.
	unread                      []byte
	readDeadline, writeDeadline pipeDeadline
}

type pipeDeadline struct {
	timer  *time.Timer
	passed bool
}

type pipeAddr struct{}

func (pipeAddr) Network() string { return "pipe" }
func (pipeAddr) String() string  { return "pipe" }

func (*pipe) LocalAddr() Addr  { return pipeAddr{} }
func (*pipe) RemoteAddr() Addr { return pipeAddr{} }

func (p *pipe) Read(b []byte) (int, error) {
	p.changed.L.Lock()
	defer p.changed.L.Unlock()
	for ; ; p.changed.Wait() {
		switch writer := p.peer; {
		case p.closed:
			return 0, io.ErrClosedPipe
		case writer.closed:
			return 0, io.EOF
		case p.readDeadline.passed:
			return 0, &OpError{Op: "read", Net: "pipe", Err: os.ErrDeadlineExceeded}
		case writer.offering:
			count := copy(b, writer.unread)
			if writer.unread = writer.unread[count:]; len(writer.unread) == 0 {
				writer.offering = false
				p.changed.Broadcast()
			}
			return count, nil
		}
	}
}

func (p *pipe) Write(b []byte) (n int, err error) {
	p.writing.Lock()
	defer p.writing.Unlock()
	p.changed.L.Lock()
	defer p.changed.L.Unlock()
	p.offering, p.unread = true, b
	p.changed.Broadcast()
	for p.offering && err == nil {
		switch {
		case p.closed || p.peer.closed:
			err = io.ErrClosedPipe
		case p.writeDeadline.passed:
			err = &OpError{Op: "write", Net: "pipe", Err: os.ErrDeadlineExceeded}
		default:
			p.changed.Wait()
		}
	}
	n = len(b) - len(p.unread)
	p.offering, p.unread = false, nil
	return n, err
}

// change runs edit under the lock and lets every waiting call look again.
func (p *pipe) change(edit func()) {
	p.changed.L.Lock()
	defer p.changed.L.Unlock()
	edit()
	p.changed.Broadcast()
}

func (p *pipe) Close() error {
	p.change(func() { p.closed = true })
	return nil
}

func (p *pipe) SetReadDeadline(t time.Time) error  { return p.setDeadline(&p.readDeadline, t) }
func (p *pipe) SetWriteDeadline(t time.Time) error { return p.setDeadline(&p.writeDeadline, t) }

func (p *pipe) SetDeadline(t time.Time) error {
	p.SetReadDeadline(t)
	return p.SetWriteDeadline(t)
}

func (p *pipe) setDeadline(deadline *pipeDeadline, t time.Time) (err error) {
	p.change(func() {
		if p.closed || p.peer.closed {
			err = io.ErrClosedPipe
			return
		}
		if deadline.timer != nil {
			deadline.timer.Stop()
		}
		left := time.Until(t)
		*deadline = pipeDeadline{passed: !t.IsZero() && left <= 0}
		if left > 0 {
			// The comparison discards a timer that fired just as it was being replaced.
			var timer *time.Timer
			timer = time.AfterFunc(left, func() {
				p.change(func() { deadline.passed = deadline.passed || deadline.timer == timer })
			})
			deadline.timer = timer
		}
	})
	return err
}
