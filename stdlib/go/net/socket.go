package net

import (
	"context"
	"internal/poll"
	"strings"
	"syscall"
	"time"
)

// A socket is what every kind of connection and listener is made of.
type socket struct {
	fd            *poll.FD
	network       string
	family, kind  int
	local, remote Addr // The second is nil without a peer.
}

const socketFlags = syscall.SOCK_NONBLOCK | syscall.SOCK_CLOEXEC

// A control may set options on a socket before it is bound or connected.
type control = func(network, address string, c syscall.RawConn) error

// openSocket creates a socket fit to listen on address, or to connect to it.
func openSocket(network string, address Addr, listening bool, prepare control) (*socket, error) {
	s := &socket{network: network, family: familyFor(network, address, listening), kind: syscall.SOCK_STREAM}
	switch protocol(network) {
	case "udp", "unixgram":
		s.kind = syscall.SOCK_DGRAM
	case "unixpacket":
		s.kind = syscall.SOCK_SEQPACKET
	}
	number, err := syscall.Socket(s.family, s.kind|socketFlags, 0)
	if err == syscall.EAFNOSUPPORT && network == protocol(network) && isWildcard(address) {
		s.family = syscall.AF_INET
		number, err = syscall.Socket(s.family, s.kind|socketFlags, 0)
	}
	if err != nil {
		return nil, fromCall("socket", err)
	}
	s.adopt(number)

	concrete := network
	if s.family == syscall.AF_INET6 {
		s.setFlag(syscall.IPPROTO_IPV6, syscall.IPV6_V6ONLY, strings.HasSuffix(network, "6"))
		concrete = protocol(network) + "6"
	} else if s.family == syscall.AF_INET {
		concrete = protocol(network) + "4"
	}
	s.setFlag(syscall.SOL_SOCKET, syscall.SO_BROADCAST, protocol(network) == "udp")
	s.setFlag(syscall.SOL_SOCKET, syscall.SO_REUSEADDR, protocol(network) == "tcp" && listening)
	if prepare != nil {
		if err := prepare(concrete, address.String(), s.fd.Raw()); err != nil {
			s.fd.Close()
			return nil, err
		}
	}
	return s, nil
}

func (s *socket) adopt(number int) {
	s.fd = poll.New(number, true, ErrClosed)
	s.fd.CloseWhenUnreachable()
}

func isWildcard(address Addr) bool {
	a := endpoint(address)
	return a != nil && (len(a.IP) == 0 || a.IP.IsUnspecified())
}

// familyFor chooses IPv6 for a listener on every address, since that socket hears IPv4 as well.
func familyFor(network string, address Addr, listening bool) int {
	switch a := endpoint(address); {
	case a == nil:
		return syscall.AF_UNIX
	case strings.HasSuffix(network, "4"):
	case strings.HasSuffix(network, "6"), listening && isWildcard(a), len(a.IP) > 0 && a.IP.To4() == nil:
		return syscall.AF_INET6
	}
	return syscall.AF_INET
}

func (s *socket) setOption(level, name, value int) error {
	return fromCall("setsockopt", s.fd.Control(func(number int) error {
		return syscall.SetsockoptInt(number, level, name, value)
	}))
}

func (s *socket) setFlag(level, name int, on bool) error {
	if on {
		return s.setOption(level, name, 1)
	}
	return s.setOption(level, name, 0)
}

func (s *socket) bind(address Addr) error {
	raw, err := toKernel(address, s.family)
	if err != nil {
		return err
	}
	return fromCall("bind", syscall.Bind(s.fd.Number, raw))
}

func (s *socket) learnLocalAddress() {
	raw, _ := syscall.Getsockname(s.fd.Number)
	s.local = fromKernel(raw, s.network)
}

func (s *socket) listen(address Addr) error {
	const longestQueue = 1 << 20 // The kernel lowers it to its own limit.
	if err := s.bind(address); err != nil {
		return err
	}
	s.learnLocalAddress()
	if s.kind == syscall.SOCK_DGRAM {
		return nil
	}
	return fromCall("listen", syscall.Listen(s.fd.Number, longestQueue))
}

func (s *socket) connect(ctx context.Context, from, to Addr) error {
	if from != nil {
		if err := s.bind(from); err != nil {
			return err
		}
	}
	raw, err := toKernel(to, s.family)
	if err != nil {
		return err
	}
	if err = syscall.Connect(s.fd.Number, raw); err == syscall.EINPROGRESS {
		err = s.awaitConnection(ctx)
	}
	if err != nil {
		return fromCall("connect", err)
	}
	s.learnLocalAddress()
	s.remote = to
	if peer, err := syscall.Getpeername(s.fd.Number); err == nil {
		s.remote = fromKernel(peer, s.network)
	}
	return nil
}

func (s *socket) awaitConnection(ctx context.Context) error {
	stopWatching := context.AfterFunc(ctx, func() { s.fd.SetDeadline(time.Unix(0, 0), poll.Write) })
	err := s.fd.Do(poll.Write, func(number int) error {
		if failure, _ := syscall.GetsockoptInt(number, syscall.SOL_SOCKET, syscall.SO_ERROR); failure != 0 {
			return syscall.Errno(failure)
		}
		if _, err := syscall.Getpeername(number); err != nil {
			return syscall.EAGAIN
		}
		return nil
	})
	if !stopWatching() {
		return interruption{ctx.Err()}
	}
	return err
}

func (s *socket) accept() (*socket, error) {
	accepted := &socket{network: s.network, family: s.family, kind: s.kind}
	err := s.fd.Do(poll.Read, func(listener int) error {
		number, peer, err := syscall.Accept4(listener, socketFlags)
		if err == syscall.ECONNABORTED {
			return syscall.EINTR
		} else if err == nil {
			accepted.adopt(number)
			accepted.learnLocalAddress()
			accepted.remote = fromKernel(peer, s.network)
		}
		return err
	})
	return accepted, s.localFailure("accept", fromCall("accept4", err))
}

// failure and localFailure return nil if err is.
func (s *socket) failure(op string, remote Addr, err error) error {
	if err == nil {
		return nil
	}
	return &OpError{op, s.network, s.local, remote, err}
}

func (s *socket) localFailure(op string, err error) error {
	if err == nil {
		return nil
	}
	return &OpError{op, s.network, nil, s.local, err}
}
