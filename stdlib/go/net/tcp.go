package net

import (
	"io"
	"syscall"
	"time"
)

// A TCPConn is a TCP connection.
type TCPConn struct{ conn }

func newTCPConn(s *socket, keepAlive time.Duration) *TCPConn {
	const usualKeepAlive = 15 * time.Second
	c := &TCPConn{conn{s}}
	c.SetNoDelay(true)
	if keepAlive >= 0 {
		if keepAlive == 0 {
			keepAlive = usualKeepAlive
		}
		c.SetKeepAlive(true)
		c.SetKeepAlivePeriod(keepAlive)
		s.setOption(syscall.IPPROTO_TCP, syscall.TCP_KEEPINTVL, int(usualKeepAlive/time.Second))
	}
	return c
}

// DialTCP is Dial for resolved addresses. laddr may be nil.
func DialTCP(network string, laddr, raddr *TCPAddr) (*TCPConn, error) {
	return dialAs[*TCPConn](network, optional(laddr), optional(raddr))
}

// CloseRead stops receiving.
func (c *TCPConn) CloseRead() error { return c.shutdown(syscall.SHUT_RD) }

// CloseWrite stops sending, so that the peer reads io.EOF.
func (c *TCPConn) CloseWrite() error { return c.shutdown(syscall.SHUT_WR) }

// SetNoDelay chooses whether small writes are sent at once, as they are to begin with.
func (c *TCPConn) SetNoDelay(noDelay bool) error {
	return c.failure("set", c.socket.setFlag(syscall.IPPROTO_TCP, syscall.TCP_NODELAY, noDelay))
}

// SetKeepAlive chooses whether an idle connection is probed.
func (c *TCPConn) SetKeepAlive(keepalive bool) error {
	return c.failure("set", c.socket.setFlag(syscall.SOL_SOCKET, syscall.SO_KEEPALIVE, keepalive))
}

// SetKeepAlivePeriod sets how long the connection idles before the first probe.
func (c *TCPConn) SetKeepAlivePeriod(d time.Duration) error {
	if d <= 0 {
		return nil
	}
	return c.failure("set", c.socket.setOption(syscall.IPPROTO_TCP, syscall.TCP_KEEPIDLE, int((d-1)/time.Second)+1))
}

// SetLinger sets for how many seconds unsent data outlives Close. Zero drops it and resets the
// connection, and a negative number leaves the matter to the system.
func (c *TCPConn) SetLinger(sec int) error {
	var linger syscall.Linger
	if sec >= 0 {
		linger = syscall.Linger{Onoff: 1, Linger: int32(sec)}
	}
	return c.failure("set", fromCall("setsockopt", c.socket.fd.Control(func(number int) error {
		return syscall.SetsockoptLinger(number, syscall.SOL_SOCKET, syscall.SO_LINGER, &linger)
	})))
}

// ReadFrom sends everything that r has.
func (c *TCPConn) ReadFrom(r io.Reader) (int64, error) {
	n, err := io.Copy(&c.conn, struct{ io.Reader }{r})
	return n, c.failure("readfrom", err)
}

// WriteTo writes to w until the peer closes.
func (c *TCPConn) WriteTo(w io.Writer) (int64, error) {
	n, err := io.Copy(w, &c.conn)
	return n, c.failure("writeto", err)
}

// A TCPListener receives TCP connections.
type TCPListener struct {
	listener
	keepAlive time.Duration
}

// ListenTCP is Listen for a resolved address. Nil means any address and any port.
func ListenTCP(network string, laddr *TCPAddr) (*TCPListener, error) {
	if laddr == nil {
		laddr = &TCPAddr{}
	}
	s, err := listenOn(network, laddr, nil)
	if err != nil {
		return nil, err
	}
	return &TCPListener{listener: listener{s}}, nil
}

// Accept waits for the next connection.
func (l *TCPListener) Accept() (Conn, error) { return asConn(l.AcceptTCP()) }

// AcceptTCP is Accept with the concrete type.
func (l *TCPListener) AcceptTCP() (*TCPConn, error) {
	s, err := l.socket.accept()
	if err != nil {
		return nil, err
	}
	return newTCPConn(s, l.keepAlive), nil
}
