package net

import (
	"strings"
	"sync/atomic"
	"syscall"
)

// A UnixConn is a Unix socket.
type UnixConn struct{ conn }

// DialUnix is Dial for resolved addresses. laddr may be nil.
func DialUnix(network string, laddr, raddr *UnixAddr) (*UnixConn, error) {
	return dialAs[*UnixConn](network, laddr.on(network), raddr.on(network))
}

// on lets the network argument overrule a's own, which programs often leave empty.
func (a *UnixAddr) on(network string) Addr {
	if a != nil && strings.HasPrefix(network, "unix") {
		return &UnixAddr{a.Name, network}
	}
	return optional(a)
}

// ListenUnixgram is ListenPacket for a resolved address.
func ListenUnixgram(network string, laddr *UnixAddr) (*UnixConn, error) {
	if network != "unixgram" {
		return nil, &OpError{"listen", network, nil, optional(laddr), UnknownNetworkError(network)}
	}
	s, err := listenOn(network, laddr.on(network), nil)
	if err != nil {
		return nil, err
	}
	return &UnixConn{conn{s}}, nil
}

// CloseRead stops receiving.
func (c *UnixConn) CloseRead() error { return c.shutdown(syscall.SHUT_RD) }

// CloseWrite stops sending, so that the peer reads io.EOF.
func (c *UnixConn) CloseWrite() error { return c.shutdown(syscall.SHUT_WR) }

// ReadFrom waits for a message and tells who sent it, if the sender has a name.
func (c *UnixConn) ReadFrom(b []byte) (int, Addr, error) { return c.receive(b) }

// ReadFromUnix is ReadFrom with the concrete type.
func (c *UnixConn) ReadFromUnix(b []byte) (int, *UnixAddr, error) {
	n, from, err := c.receive(b)
	addr, _ := from.(*UnixAddr)
	return n, addr, err
}

// WriteTo sends b as one message.
func (c *UnixConn) WriteTo(b []byte, addr Addr) (int, error) { return c.send(b, addr) }

// WriteToUnix is WriteTo with the concrete type.
func (c *UnixConn) WriteToUnix(b []byte, addr *UnixAddr) (int, error) {
	return c.send(b, optional(addr))
}

// A UnixListener receives connections to a Unix socket.
type UnixListener struct {
	listener
	unlink atomic.Bool
}

func newUnixListener(s *socket) *UnixListener {
	l := &UnixListener{listener: listener{s}}
	l.SetUnlinkOnClose(true)
	return l
}

// ListenUnix is Listen for a resolved address.
func ListenUnix(network string, laddr *UnixAddr) (*UnixListener, error) {
	if network == "unixgram" {
		return nil, &OpError{"listen", network, nil, optional(laddr), UnknownNetworkError(network)}
	}
	s, err := listenOn(network, laddr.on(network), nil)
	if err != nil {
		return nil, err
	}
	return newUnixListener(s), nil
}

// Accept waits for the next connection.
func (l *UnixListener) Accept() (Conn, error) { return asConn(l.AcceptUnix()) }

// AcceptUnix is Accept with the concrete type.
func (l *UnixListener) AcceptUnix() (*UnixConn, error) {
	s, err := l.socket.accept()
	if err != nil {
		return nil, err
	}
	return &UnixConn{conn{s}}, nil
}

// SetUnlinkOnClose chooses whether Close removes the socket's file, as it does to begin with.
func (l *UnixListener) SetUnlinkOnClose(unlink bool) { l.unlink.Store(unlink) }

// Close stops listening. Waiting calls of Accept fail with ErrClosed.
func (l *UnixListener) Close() error {
	if path := l.Addr().String(); l.unlink.Swap(false) && !strings.HasPrefix(path, "@") {
		syscall.Unlink(path)
	}
	return l.listener.Close()
}
