package net

import (
	"context"
	"internal/poll"
	"syscall"
	"time"
)

// A ListenConfig holds options for listening. The zero value has none.
type ListenConfig struct {
	// Control, if set, may change the socket before it is bound.
	Control func(network, address string, c syscall.RawConn) error
	// KeepAlive is as in Dialer, for the accepted connections.
	KeepAlive time.Duration
}

// Listen waits for connections on the network "tcp", "tcp4", "tcp6", "unix" or "unixpacket". With
// no host it hears all of the machine's addresses, and with port 0 the system picks a port.
func Listen(network, address string) (Listener, error) {
	return new(ListenConfig).Listen(context.Background(), network, address)
}

// ListenPacket is Listen for the networks "udp", "udp4", "udp6" and "unixgram".
func ListenPacket(network, address string) (PacketConn, error) {
	return new(ListenConfig).ListenPacket(context.Background(), network, address)
}

// Listen is the function Listen with lc's options.
func (lc *ListenConfig) Listen(ctx context.Context, network, address string) (Listener, error) {
	s, err := lc.resolveAndOpen(network, address, false)
	switch {
	case err != nil:
		return nil, err
	case protocol(network) == "tcp":
		return &TCPListener{listener{s}, lc.KeepAlive}, nil
	}
	return newUnixListener(s), nil
}

// ListenPacket is the function ListenPacket with lc's options.
func (lc *ListenConfig) ListenPacket(ctx context.Context, network, address string) (PacketConn, error) {
	s, err := lc.resolveAndOpen(network, address, true)
	switch {
	case err != nil:
		return nil, err
	case protocol(network) == "udp":
		return &UDPConn{conn{s}}, nil
	}
	return &UnixConn{conn{s}}, nil
}

func (lc *ListenConfig) resolveAndOpen(network, address string, packets bool) (*socket, error) {
	addresses, err := resolve(network, address)
	if err != nil {
		return nil, &OpError{Op: "listen", Net: network, Err: err}
	}
	if packets != (protocol(network) == "udp" || network == "unixgram") {
		return nil, &OpError{"listen", network, nil, addresses[0], &AddrError{"unexpected address type", address}}
	}
	return listenOn(network, addresses[0], lc.Control)
}

func listenOn(network string, address Addr, prepare control) (*socket, error) {
	fail := func(err error) (*socket, error) { return nil, &OpError{"listen", network, nil, address, err} }
	switch {
	case address == nil:
		return fail(errMissingAddress)
	case address.Network() != protocol(network):
		return fail(UnknownNetworkError(network))
	}
	s, err := openSocket(network, address, true, prepare)
	if err != nil {
		return fail(err)
	}
	if err := s.listen(address); err != nil {
		s.fd.Close()
		return fail(err)
	}
	return s, nil
}

// A listener has the methods that TCPListener and UnixListener share.
type listener struct{ socket *socket }

// Addr returns the address listened on.
func (l *listener) Addr() Addr { return l.socket.local }

// Close stops listening. Waiting calls of Accept fail with ErrClosed.
func (l *listener) Close() error { return l.socket.localFailure("close", l.socket.fd.Close()) }

// SetDeadline makes Accept fail from t on.
func (l *listener) SetDeadline(t time.Time) error {
	return l.socket.localFailure("set", l.socket.fd.SetDeadline(t, poll.Read))
}

// SyscallConn gives access to the descriptor.
func (l *listener) SyscallConn() (syscall.RawConn, error) { return l.socket.fd.Raw(), nil }

// asConn keeps a nil pointer from becoming a Conn that is not nil.
func asConn(c Conn, err error) (Conn, error) {
	if err != nil {
		return nil, err
	}
	return c, nil
}
