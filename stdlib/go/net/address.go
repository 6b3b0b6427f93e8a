package net

import (
	"strconv"
	"strings"
	"syscall"
)

// SplitHostPort splits "host:port" or "[host]:port".
func SplitHostPort(hostport string) (host, port string, err error) {
	fail := func(fault string) (string, string, error) { return "", "", &AddrError{fault, hostport} }
	const noPort, manyColons = "missing port in address", "too many colons in address"

	colon := strings.LastIndexByte(hostport, ':')
	if colon < 0 {
		return fail(noPort)
	}
	host, port = hostport[:colon], hostport[colon+1:]
	if inner, bracketed := strings.CutPrefix(hostport, "["); bracketed {
		inside, after, closed := strings.Cut(inner, "]")
		switch {
		case !closed:
			return fail("missing ']' in address")
		case !strings.HasPrefix(after, ":"):
			return fail(noPort)
		case after[1:] != port:
			return fail(manyColons)
		}
		host = inside
	} else if strings.Contains(host, ":") {
		return fail(manyColons)
	}
	for _, bracket := range [...]string{"[", "]"} {
		if strings.Contains(host, bracket) || strings.Contains(port, bracket) {
			return fail("unexpected '" + bracket + "' in address")
		}
	}
	return host, port, nil
}

// JoinHostPort is the inverse of SplitHostPort.
func JoinHostPort(host, port string) string {
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	return host + ":" + port
}

// An IPAddr is an IP address and, for a link-local one, its interface.
type IPAddr struct {
	IP   IP
	Zone string
}

// Network returns "ip".
func (a *IPAddr) Network() string { return "ip" }

// String returns the address, with any zone after a percent sign.
func (a *IPAddr) String() (text string) {
	if a == nil {
		return "<nil>"
	}
	if len(a.IP) > 0 {
		text = a.IP.String()
	}
	if a.Zone != "" {
		text += "%" + a.Zone
	}
	return text
}

// A TCPAddr is one end of a TCP connection.
type TCPAddr struct {
	IP   IP
	Port int
	Zone string
}

// Network returns "tcp".
func (a *TCPAddr) Network() string { return "tcp" }

// String returns "host:port".
func (a *TCPAddr) String() string {
	if a == nil {
		return "<nil>"
	}
	return JoinHostPort((&IPAddr{a.IP, a.Zone}).String(), strconv.Itoa(a.Port))
}

// A UDPAddr is the address of a UDP socket.
type UDPAddr struct {
	IP   IP
	Port int
	Zone string
}

// Network returns "udp".
func (a *UDPAddr) Network() string { return "udp" }

// String returns "host:port".
func (a *UDPAddr) String() string { return (*TCPAddr)(a).String() }

// A UnixAddr is the address of a Unix socket.
type UnixAddr struct {
	Name string
	Net  string
}

// Network returns "unix", "unixgram" or "unixpacket".
func (a *UnixAddr) Network() string { return a.Net }

// String returns the path.
func (a *UnixAddr) String() string {
	if a == nil {
		return "<nil>"
	}
	return a.Name
}

// optional keeps a nil pointer from becoming an Addr that is not nil.
func optional[T any, P interface {
	*T
	Addr
}](address P) Addr {
	if address == nil {
		return nil
	}
	return address
}

// endpoint returns the fields of a TCP or UDP address, or nil for any other.
func endpoint(address Addr) *TCPAddr {
	if udp, ok := address.(*UDPAddr); ok {
		return (*TCPAddr)(udp)
	}
	tcp, _ := address.(*TCPAddr)
	return tcp
}

func interfaceIndex(name string) uint32
func interfaceName(index uint32) string

func toKernel(address Addr, family int) (syscall.Sockaddr, error) {
	a := endpoint(address)
	if a == nil {
		return &syscall.SockaddrUnix{Name: address.String()}, nil
	}
	ip := a.IP
	if family == syscall.AF_INET {
		if len(ip) == 0 {
			ip = IPv4zero
		}
		if ip.To4() == nil {
			return nil, &AddrError{"non-IPv4 address", ip.String()}
		}
		return &syscall.SockaddrInet4{Port: a.Port, Addr: [4]byte(ip.To4())}, nil
	}
	if len(ip) == 0 || ip.IsUnspecified() {
		ip = IPv6zero
	}
	if ip.To16() == nil {
		return nil, &AddrError{"non-IPv6 address", ip.String()}
	}
	raw := &syscall.SockaddrInet6{Port: a.Port, Addr: [16]byte(ip.To16())}
	if index, err := strconv.ParseUint(a.Zone, 10, 32); err == nil {
		raw.ZoneId = uint32(index)
	} else if a.Zone != "" {
		raw.ZoneId = interfaceIndex(a.Zone)
	}
	return raw, nil
}

func fromKernel(raw syscall.Sockaddr, network string) Addr {
	var a *TCPAddr
	switch raw := raw.(type) {
	case *syscall.SockaddrInet4:
		a = &TCPAddr{IP: raw.Addr[:], Port: raw.Port}
	case *syscall.SockaddrInet6:
		if a = (&TCPAddr{IP: raw.Addr[:], Port: raw.Port}); raw.ZoneId != 0 {
			a.Zone = interfaceName(raw.ZoneId)
		}
	case *syscall.SockaddrUnix:
		return &UnixAddr{raw.Name, network}
	default:
		return nil
	}
	return a.on(network)
}

// on returns a as the type of address that the network has.
func (a *TCPAddr) on(network string) Addr {
	if protocol(network) == "udp" {
		return (*UDPAddr)(a)
	}
	return a
}

// protocol returns a network's name without its IP version, or "" if there is no such network.
func protocol(network string) string {
	switch network {
	case "tcp", "tcp4", "tcp6", "udp", "udp4", "udp6":
		return network[:3]
	case "unix", "unixgram", "unixpacket":
		return network
	}
	return ""
}
