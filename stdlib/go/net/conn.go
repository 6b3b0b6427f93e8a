package net

import (
	"internal/poll"
	"io"
	"syscall"
	"time"
)

// A conn has the methods that TCPConn, UDPConn and UnixConn share.
type conn struct{ socket *socket }

// Read waits for data and reads up to len(b) bytes. After the peer has closed it returns io.EOF.
func (c *conn) Read(b []byte) (int, error) {
	s := c.socket
	n, err := s.fd.Read(b)
	if err != nil {
		return n, s.failure("read", s.remote, fromCall("read", err))
	}
	if n == 0 && len(b) > 0 && s.kind != syscall.SOCK_DGRAM {
		return 0, io.EOF
	}
	return n, nil
}

// Write writes all of b or fails.
func (c *conn) Write(b []byte) (int, error) {
	s := c.socket
	n, err := s.fd.Write(b)
	if err != nil {
		return n, s.failure("write", s.remote, fromCall("write", err))
	}
	return n, nil
}

// Close ends the connection. Waiting calls fail with ErrClosed.
func (c *conn) Close() error { return c.failure("close", c.socket.fd.Close()) }

func (c *conn) failure(op string, err error) error { return c.socket.failure(op, c.socket.remote, err) }

// LocalAddr returns the address of this end.
func (c *conn) LocalAddr() Addr { return c.socket.local }

// RemoteAddr returns the address of the peer.
func (c *conn) RemoteAddr() Addr { return c.socket.remote }

// SetDeadline makes reads and writes fail from t on.
func (c *conn) SetDeadline(t time.Time) error { return c.setDeadline(t, poll.Read, poll.Write) }

// SetReadDeadline makes reads fail from t on.
func (c *conn) SetReadDeadline(t time.Time) error { return c.setDeadline(t, poll.Read) }

// SetWriteDeadline makes writes fail from t on.
func (c *conn) SetWriteDeadline(t time.Time) error { return c.setDeadline(t, poll.Write) }

func (c *conn) setDeadline(t time.Time, modes ...poll.Mode) error {
	return c.socket.localFailure("set", c.socket.fd.SetDeadline(t, modes...))
}

// SetReadBuffer sets the size of the kernel's buffer for incoming data.
func (c *conn) SetReadBuffer(bytes int) error {
	return c.socket.localFailure("set", c.socket.setOption(syscall.SOL_SOCKET, syscall.SO_RCVBUF, bytes))
}

// SetWriteBuffer sets the size of the kernel's buffer for outgoing data.
func (c *conn) SetWriteBuffer(bytes int) error {
	return c.socket.localFailure("set", c.socket.setOption(syscall.SOL_SOCKET, syscall.SO_SNDBUF, bytes))
}

// SyscallConn gives access to the descriptor.
func (c *conn) SyscallConn() (syscall.RawConn, error) { return c.socket.fd.Raw(), nil }

func (c *conn) shutdown(direction int) error {
	err := c.socket.fd.Control(func(number int) error { return syscall.Shutdown(number, direction) })
	return c.failure("close", fromCall("shutdown", err))
}

func (c *conn) receive(b []byte) (n int, from Addr, err error) {
	err = c.socket.fd.Do(poll.Read, func(number int) error {
		size, raw, err := syscall.Recvfrom(number, b, 0)
		if err == nil {
			n, from = size, fromKernel(raw, c.socket.network)
		}
		return err
	})
	return n, from, c.failure("read", fromCall("recvfrom", err))
}

func (c *conn) send(b []byte, to Addr) (int, error) {
	s := c.socket
	var raw syscall.Sockaddr
	var err error
	switch {
	case s.remote != nil:
		err = ErrWriteToConnected
	case to == nil:
		err = errMissingAddress
	case to.Network() != protocol(s.network):
		return 0, s.failure("write", to, syscall.EINVAL)
	default:
		raw, err = toKernel(to, s.family)
	}
	if err == nil {
		err = s.fd.Do(poll.Write, func(number int) error { return syscall.Sendto(number, b, 0, raw) })
	}
	if err != nil {
		return 0, s.failure("write", to, fromCall("sendto", err))
	}
	return len(b), nil
}
