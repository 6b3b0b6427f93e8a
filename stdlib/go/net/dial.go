package net

import (
	"context"
	"syscall"
	"time"
)

// A Dialer holds options for connecting. The zero value has none.
type Dialer struct {
	Timeout   time.Duration // The longest that connecting may take, if not zero.
	Deadline  time.Time     // When connecting fails, if not zero.
	LocalAddr Addr          // The address of this end, if not nil.
	KeepAlive time.Duration // How long TCP idles before a probe: zero for 15 s, negative for never.

	// Control, if set, may change the socket before it connects.
	Control func(network, address string, c syscall.RawConn) error
}

// Dial connects to an address such as "localhost:8080" on the network "tcp" or "udp", either of
// which may end in 4 or 6, or to a path on "unix", "unixgram" or "unixpacket".
func Dial(network, address string) (Conn, error) { return new(Dialer).Dial(network, address) }

// DialTimeout is Dial with a limit on the time to connect.
func DialTimeout(network, address string, timeout time.Duration) (Conn, error) {
	return (&Dialer{Timeout: timeout}).Dial(network, address)
}

// Dial is the function Dial with d's options.
func (d *Dialer) Dial(network, address string) (Conn, error) {
	return d.DialContext(context.Background(), network, address)
}

// DialContext is Dial, giving up if ctx ends first. It tries each of the host's addresses in turn.
func (d *Dialer) DialContext(ctx context.Context, network, address string) (Conn, error) {
	var cancel context.CancelFunc
	if d.Timeout != 0 {
		ctx, cancel = context.WithTimeout(ctx, d.Timeout)
		defer cancel()
	}
	if !d.Deadline.IsZero() {
		ctx, cancel = context.WithDeadline(ctx, d.Deadline)
		defer cancel()
	}
	targets, err := resolve(network, address)
	if err == nil && address == "" {
		err = errMissingAddress
	}
	if err != nil {
		return nil, &OpError{Op: "dial", Net: network, Err: err}
	}
	var first error
	for _, target := range targets {
		c, err := d.connect(ctx, network, target)
		if err == nil {
			return c, nil
		} else if first == nil {
			first = err
		}
	}
	return nil, first
}

func (d *Dialer) connect(ctx context.Context, network string, target Addr) (Conn, error) {
	fail := func(err error) (Conn, error) { return nil, &OpError{"dial", network, d.LocalAddr, target, err} }
	switch {
	case target == nil:
		return fail(errMissingAddress)
	case target.Network() != protocol(network):
		return fail(UnknownNetworkError(network))
	case d.LocalAddr != nil && d.LocalAddr.Network() != target.Network():
		return fail(&AddrError{"mismatched local address type", d.LocalAddr.String()})
	case ctx.Err() != nil:
		return fail(interruption{ctx.Err()})
	}
	s, err := openSocket(network, target, false, d.Control)
	if err != nil {
		return fail(err)
	}
	err = s.connect(ctx, d.LocalAddr, target)
	// With nobody listening on a local port, the kernel may pick it for this end and join the two.
	if err == nil && d.LocalAddr == nil && target.Network() == "tcp" && s.local.String() == s.remote.String() {
		err = fromCall("connect", syscall.ECONNREFUSED)
	}
	if err != nil {
		s.fd.Close()
		return fail(err)
	}
	switch protocol(network) {
	case "tcp":
		return newTCPConn(s, d.KeepAlive), nil
	case "udp":
		return &UDPConn{conn{s}}, nil
	}
	return &UnixConn{conn{s}}, nil
}

func dialAs[C Conn](network string, local, remote Addr) (C, error) {
	c, err := (&Dialer{LocalAddr: local}).connect(context.Background(), network, remote)
	typed, _ := c.(C)
	return typed, err
}
