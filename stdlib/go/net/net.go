// Package net has TCP, UDP and Unix sockets. A goroutine that waits for one parks in the
// scheduler's poller and holds no thread.
package net

import "time"

// An Addr is one end of a connection.
type Addr interface {
	// Network returns a name such as "tcp".
	Network() string
	// String returns the address as Dial takes it.
	String() string
}

// A Conn is a two-way connection, which many goroutines may use at once. From a deadline on,
// calls fail with os.ErrDeadlineExceeded, even those already waiting. The zero Time sets none.
type Conn interface {
	Read(b []byte) (n int, err error)
	Write(b []byte) (n int, err error)
	// Close also makes waiting calls fail.
	Close() error
	LocalAddr() Addr
	RemoteAddr() Addr
	SetDeadline(t time.Time) error
	SetReadDeadline(t time.Time) error
	SetWriteDeadline(t time.Time) error
}

// A PacketConn exchanges separate messages with any number of peers.
type PacketConn interface {
	ReadFrom(p []byte) (n int, addr Addr, err error)
	WriteTo(p []byte, addr Addr) (n int, err error)
	Close() error
	LocalAddr() Addr
	SetDeadline(t time.Time) error
	SetReadDeadline(t time.Time) error
	SetWriteDeadline(t time.Time) error
}

// A Listener receives connections.
type Listener interface {
	// Accept waits for the next connection.
	Accept() (Conn, error)
	// Close also makes waiting calls of Accept fail.
	Close() error
	Addr() Addr
}
