package syscall

import "unsafe"

// A Sockaddr is a *SockaddrInet4, a *SockaddrInet6 or a *SockaddrUnix.
type Sockaddr interface {
	// encode returns the kernel's form.
	encode() []byte
}

// A SockaddrInet4 is an IPv4 address and a port.
type SockaddrInet4 struct {
	Port int
	Addr [4]byte
}

// A SockaddrInet6 is an IPv6 address and a port.
type SockaddrInet6 struct {
	Port   int
	ZoneId uint32
	Addr   [16]byte
}

// A SockaddrUnix is a path, or "@" and a name outside the file system.
type SockaddrUnix struct {
	Name string
}

const largestAddress = 2 + 108

// The kernel answers EINVAL to the empty encoding, which stands for any address out of range.
func encodePort(family byte, port, size int) []byte {
	if port != int(uint16(port)) {
		size = 0
	}
	return append(make([]byte, 0, 28), family, 0, byte(port>>8), byte(port))[:size]
}

func (a *SockaddrInet4) encode() []byte {
	raw := encodePort(AF_INET, a.Port, 16)
	copy(raw[4:8], a.Addr[:])
	return raw
}

func (a *SockaddrInet6) encode() []byte {
	raw := encodePort(AF_INET6, a.Port, 28)
	copy(raw[8:24], a.Addr[:])
	*zoneOf(raw) = a.ZoneId
	return raw
}

func zoneOf(raw []byte) *uint32 { return (*uint32)(unsafe.Pointer(&raw[24:28][0])) }

func (a *SockaddrUnix) encode() []byte {
	raw := append([]byte{AF_UNIX, 0}, a.Name...)
	if a.Name != "" && a.Name[0] == '@' {
		raw[2] = 0
	} else if len(raw) >= largestAddress {
		return raw[:0]
	}
	return raw
}

// An addressBuffer receives an address from the kernel.
type addressBuffer struct {
	size uint32
	raw  [largestAddress + 2]byte
}

func newAddressBuffer() *addressBuffer { return &addressBuffer{size: largestAddress} }

func (b *addressBuffer) decode() Sockaddr {
	raw := b.raw[:]
	port := int(raw[2])<<8 | int(raw[3])
	switch raw[0] {
	case AF_INET:
		return &SockaddrInet4{port, [4]byte(raw[4:])}
	case AF_INET6:
		return &SockaddrInet6{port, *zoneOf(raw), [16]byte(raw[8:])}
	case AF_UNIX:
		if raw[2] == 0 {
			raw[2] = '@'
		}
		end := 2
		for raw[end] != 0 {
			end++
		}
		return &SockaddrUnix{string(raw[2:end])}
	}
	return nil
}

// Socket creates a socket.
func Socket(domain, typ, proto int) (fd int, err error) {
	return result(RawSyscall(SYS_SOCKET, uintptr(domain), uintptr(typ), uintptr(proto)))
}

// Socketpair creates two sockets that are connected to each other.
func Socketpair(domain, typ, proto int) (fd [2]int, err error) {
	var ends [2]int32
	err = status(RawSyscall6(SYS_SOCKETPAIR, uintptr(domain), uintptr(typ), uintptr(proto), address(&ends), 0, 0))
	return [2]int{int(ends[0]), int(ends[1])}, err
}

func withAddress(trap uintptr, fd int, sa Sockaddr) error {
	raw := sa.encode()
	return status(Syscall(trap, uintptr(fd), start(raw), uintptr(len(raw))))
}

// Bind gives a socket its own address.
func Bind(fd int, sa Sockaddr) error { return withAddress(SYS_BIND, fd, sa) }

// Connect gives a socket its peer.
func Connect(fd int, sa Sockaddr) error { return withAddress(SYS_CONNECT, fd, sa) }

// Listen lets up to n connections queue for Accept.
func Listen(s int, n int) error { return status(RawSyscall(SYS_LISTEN, uintptr(s), uintptr(n), 0)) }

// Shutdown ends one or both directions of a connection.
func Shutdown(fd int, how int) error {
	return status(Syscall(SYS_SHUTDOWN, uintptr(fd), uintptr(how), 0))
}

func forAddress(trap uintptr, fd, flags int) (int, Sockaddr, error) {
	b := newAddressBuffer()
	value, err := result(Syscall6(trap, uintptr(fd), address(&b.raw), address(&b.size), uintptr(flags), 0, 0))
	return value, b.decode(), err
}

// Accept returns the next connection and its peer's address.
func Accept(fd int) (nfd int, sa Sockaddr, err error) { return Accept4(fd, 0) }

// Accept4 is Accept with flags such as SOCK_NONBLOCK.
func Accept4(fd int, flags int) (nfd int, sa Sockaddr, err error) {
	return forAddress(SYS_ACCEPT4, fd, flags)
}

// Getsockname returns a socket's own address.
func Getsockname(fd int) (sa Sockaddr, err error) {
	_, sa, err = forAddress(SYS_GETSOCKNAME, fd, 0)
	return sa, err
}

// Getpeername returns the address of a socket's peer.
func Getpeername(fd int) (sa Sockaddr, err error) {
	_, sa, err = forAddress(SYS_GETPEERNAME, fd, 0)
	return sa, err
}

// Recvfrom reads one message and tells who sent it.
func Recvfrom(fd int, p []byte, flags int) (n int, from Sockaddr, err error) {
	b := newAddressBuffer()
	n, err = result(Syscall6(SYS_RECVFROM, uintptr(fd), start(p), uintptr(len(p)), uintptr(flags), address(&b.raw), address(&b.size)))
	return n, b.decode(), err
}

// Sendto sends one message, to the peer if to is nil.
func Sendto(fd int, p []byte, flags int, to Sockaddr) error {
	var raw []byte
	if to != nil {
		if raw = to.encode(); len(raw) == 0 {
			return EINVAL
		}
	}
	return status(Syscall6(SYS_SENDTO, uintptr(fd), start(p), uintptr(len(p)), uintptr(flags), start(raw), uintptr(len(raw))))
}

// GetsockoptInt reads an option of a socket.
func GetsockoptInt(fd, level, opt int) (value int, err error) {
	answer, size := int32(0), uint32(4)
	err = status(RawSyscall6(SYS_GETSOCKOPT, uintptr(fd), uintptr(level), uintptr(opt), address(&answer), address(&size), 0))
	return int(answer), err
}

// SetsockoptInt sets an option of a socket.
func SetsockoptInt(fd, level, opt int, value int) error {
	narrow := int32(value)
	return status(RawSyscall6(SYS_SETSOCKOPT, uintptr(fd), uintptr(level), uintptr(opt), address(&narrow), 4, 0))
}

// A Linger says whether Close waits for unsent data, and for how many seconds.
type Linger struct{ Onoff, Linger int32 }

// SetsockoptLinger sets the option SO_LINGER.
func SetsockoptLinger(fd, level, opt int, l *Linger) error {
	return status(RawSyscall6(SYS_SETSOCKOPT, uintptr(fd), uintptr(level), uintptr(opt), address(l), 8, 0))
}
