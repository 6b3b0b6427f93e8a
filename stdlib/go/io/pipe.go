package io

import (
	"errors"
	"sync"
)

// ErrClosedPipe is the error of using a pipe that has been closed.
var ErrClosedPipe error = errors.New("io: read/write on closed pipe")

// A pipe has no buffer: the writer lends its slice, and the reader says how much of it it took.
type pipe struct {
	turn   sync.Mutex // Held for a whole Write, so that writes never interleave.
	offers chan []byte
	taken  chan int
	closed chan struct{}

	state   sync.Mutex // Guards reasons, and the closing of closed.
	reasons [2]error   // Why each end was closed, or nil while it is open.
}

const (
	readEnd = iota
	writeEnd
)

func (p *pipe) close(end int, reason error) {
	p.state.Lock()
	defer p.state.Unlock()
	if p.reasons[end] != nil {
		return
	}
	p.reasons[end] = reason
	if p.reasons[1-end] == nil {
		close(p.closed)
	}
}

// failure is what the user of an end is told: the other end's reason, unless it closed its own.
func (p *pipe) failure(end int) error {
	p.state.Lock()
	defer p.state.Unlock()
	if p.reasons[end] != nil {
		return ErrClosedPipe
	}
	return p.reasons[1-end]
}

func (p *pipe) isClosed() bool {
	select {
	case <-p.closed:
		return true
	default:
		return false
	}
}

// A PipeReader is the reading end of a Pipe.
type PipeReader struct{ shared *pipe }

// A PipeWriter is the writing end of a Pipe.
type PipeWriter struct{ shared *pipe }

// Pipe joins a writer to a reader in memory. Each Write waits until its data has been read.
func Pipe() (*PipeReader, *PipeWriter) {
	shared := &pipe{offers: make(chan []byte), taken: make(chan int), closed: make(chan struct{})}
	return &PipeReader{shared}, &PipeWriter{shared}
}

// Read waits for a Write, or for either end to close.
func (r *PipeReader) Read(data []byte) (n int, err error) {
	p := r.shared
	if !p.isClosed() {
		select {
		case offer := <-p.offers:
			n = copy(data, offer)
			p.taken <- n
			return n, nil
		case <-p.closed:
		}
	}
	return 0, p.failure(readEnd)
}

// Close makes writes fail with ErrClosedPipe.
func (r *PipeReader) Close() error { return r.CloseWithError(nil) }

// CloseWithError makes writes fail with err. Only the first close counts.
func (r *PipeReader) CloseWithError(err error) error {
	if err == nil {
		err = ErrClosedPipe
	}
	r.shared.close(readEnd, err)
	return nil
}

// Write waits until readers have taken all of data, or either end closes.
func (w *PipeWriter) Write(data []byte) (n int, err error) {
	p := w.shared
	if p.isClosed() {
		return 0, p.failure(writeEnd)
	}
	p.turn.Lock()
	defer p.turn.Unlock()
	for {
		select {
		case p.offers <- data[n:]:
			if n += <-p.taken; n == len(data) {
				return n, nil
			}
		case <-p.closed:
			return n, p.failure(writeEnd)
		}
	}
}

// Close makes reads return EOF.
func (w *PipeWriter) Close() error { return w.CloseWithError(nil) }

// CloseWithError makes reads fail with err, or with EOF if it is nil. Only the first close counts.
func (w *PipeWriter) CloseWithError(err error) error {
	if err == nil {
		err = EOF
	}
	w.shared.close(writeEnd, err)
	return nil
}
