package net

// A UDPConn is a UDP socket, with one peer or none.
type UDPConn struct{ conn }

// DialUDP is Dial for resolved addresses. laddr may be nil.
func DialUDP(network string, laddr, raddr *UDPAddr) (*UDPConn, error) {
	return dialAs[*UDPConn](network, optional(laddr), optional(raddr))
}

// ListenUDP is ListenPacket for a resolved address. Nil means any address and any port.
func ListenUDP(network string, laddr *UDPAddr) (*UDPConn, error) {
	if laddr == nil {
		laddr = &UDPAddr{}
	}
	s, err := listenOn(network, laddr, nil)
	if err != nil {
		return nil, err
	}
	return &UDPConn{conn{s}}, nil
}

// ReadFrom waits for a message and tells who sent it. What does not fit in b is lost.
func (c *UDPConn) ReadFrom(b []byte) (int, Addr, error) { return c.receive(b) }

// ReadFromUDP is ReadFrom with the concrete type.
func (c *UDPConn) ReadFromUDP(b []byte) (n int, addr *UDPAddr, err error) {
	n, from, err := c.receive(b)
	addr, _ = from.(*UDPAddr)
	return n, addr, err
}

// WriteTo sends b as one message.
func (c *UDPConn) WriteTo(b []byte, addr Addr) (int, error) { return c.send(b, addr) }

// WriteToUDP is WriteTo with the concrete type.
func (c *UDPConn) WriteToUDP(b []byte, addr *UDPAddr) (int, error) { return c.send(b, optional(addr)) }
