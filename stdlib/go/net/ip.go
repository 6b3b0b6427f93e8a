package net

import (
	"strconv"
	"strings"
)

// The sizes of addresses in bytes.
const (
	IPv4len = 4
	IPv6len = 16
)

// An IP is an address of either size. An IPv4 address may also take 16 bytes, as ::ffff:a.b.c.d.
type IP []byte

const mappedPrefix = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff"

// Well-known addresses.
var (
	IPv4zero        IP = IPv4(0, 0, 0, 0)
	IPv4bcast       IP = IPv4(255, 255, 255, 255)
	IPv6zero        IP = make(IP, IPv6len)
	IPv6unspecified IP = make(IP, IPv6len)
	IPv6loopback    IP = IP{15: 1}

	IPv6interfacelocalallnodes IP = IP{0xff, 1, 15: 1}
	IPv6linklocalallnodes      IP = IP{0xff, 2, 15: 1}
	IPv6linklocalallrouters    IP = IP{0xff, 2, 15: 2}
)

// IPv4 returns a.b.c.d in 16 bytes.
func IPv4(a, b, c, d byte) IP { return IP{10: 0xff, 0xff, a, b, c, d} }

// parseAddress returns 4 or 16 bytes, as the text is dotted or has colons, or nil.
func parseAddress(text string) IP

// ParseIP reads "192.0.2.1" or "2001:db8::1" into 16 bytes. It returns nil for anything else.
func ParseIP(s string) IP { return parseAddress(s).To16() }

// To4 returns ip in 4 bytes, or nil if it is not IPv4.
func (ip IP) To4() IP {
	switch {
	case len(ip) == IPv4len:
		return ip
	case len(ip) == IPv6len && string(ip[:12]) == mappedPrefix:
		return ip[12:]
	}
	return nil
}

// To16 returns ip in 16 bytes, or nil if it has neither size.
func (ip IP) To16() IP {
	switch len(ip) {
	case IPv4len:
		return IPv4(ip[0], ip[1], ip[2], ip[3])
	case IPv6len:
		return ip
	}
	return nil
}

// compact returns ip in 4 bytes if it can.
func (ip IP) compact() IP {
	if short := ip.To4(); short != nil {
		return short
	}
	return ip
}

// Equal reports whether ip and x are the same address, in whichever size.
func (ip IP) Equal(x IP) bool { return string(ip.compact()) == string(x.compact()) }

// within reports whether ip belongs to one of the networks.
func (ip IP) within(networks ...string) bool {
	for _, text := range networks {
		if _, network, _ := ParseCIDR(text); network.Contains(ip) {
			return true
		}
	}
	return false
}

// IsUnspecified reports whether ip is 0.0.0.0 or ::.
func (ip IP) IsUnspecified() bool { return ip.Equal(IPv4zero) || ip.Equal(IPv6unspecified) }

// IsLoopback reports whether ip always means this machine.
func (ip IP) IsLoopback() bool { return ip.within("127.0.0.0/8", "::1/128") }

// IsPrivate reports whether ip is set aside for private networks.
func (ip IP) IsPrivate() bool {
	return ip.within("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
}

// IsMulticast reports whether ip names a group.
func (ip IP) IsMulticast() bool { return ip.within("224.0.0.0/4", "ff00::/8") }

// hasMulticastScope reports whether ip is an IPv6 multicast address with that scope.
func (ip IP) hasMulticastScope(scope byte) bool {
	return len(ip) == IPv6len && ip[0] == 0xff && ip[1]%16 == scope
}

// IsInterfaceLocalMulticast reports whether ip is a group that reaches only one interface.
func (ip IP) IsInterfaceLocalMulticast() bool { return ip.hasMulticastScope(1) }

// IsLinkLocalMulticast reports whether ip is a group that no router passes on.
func (ip IP) IsLinkLocalMulticast() bool {
	return ip.within("224.0.0.0/24") || ip.hasMulticastScope(2)
}

// IsLinkLocalUnicast reports whether ip names one machine and is never routed.
func (ip IP) IsLinkLocalUnicast() bool { return ip.within("169.254.0.0/16", "fe80::/10") }

// IsGlobalUnicast reports whether ip is an ordinary address of one machine, private or not.
func (ip IP) IsGlobalUnicast() bool {
	special := ip.IsUnspecified() || ip.IsLoopback() || ip.IsMulticast() || ip.IsLinkLocalUnicast() || ip.Equal(IPv4bcast)
	return ip.To16() != nil && !special
}

// String returns the usual text: dotted for IPv4, and as short as possible for IPv6.
func (ip IP) String() string {
	switch ip = ip.compact(); len(ip) {
	case 0:
		return "<nil>"
	case IPv4len:
		text := make([]byte, 0, 16)
		for _, part := range ip {
			text = strconv.AppendInt(append(text, '.'), int64(part), 10)
		}
		return string(text[1:])
	case IPv6len:
		return ip.colonText()
	}
	return "?" + IPMask(ip).String()
}

func (ip IP) colonText() string {
	text := ":"
	for i := 0; i < IPv6len; i += 2 {
		text += strconv.FormatInt(int64(ip[i])<<8|int64(ip[i+1]), 16) + ":"
	}
	for zeros := 8; zeros > 1; zeros-- {
		if before, after, found := strings.Cut(text, strings.Repeat(":0", zeros)+":"); found {
			return strings.TrimPrefix(before, ":") + "::" + strings.TrimSuffix(after, ":")
		}
	}
	return text[1 : len(text)-1]
}

// MarshalText returns the result of String, or nothing for an empty ip.
func (ip IP) MarshalText() ([]byte, error) {
	switch {
	case len(ip) == 0:
		return []byte{}, nil
	case ip.To16() == nil:
		return nil, &AddrError{"invalid IP address", IPMask(ip).String()}
	}
	return []byte(ip.String()), nil
}

// UnmarshalText sets ip from the result of MarshalText.
func (ip *IP) UnmarshalText(text []byte) error {
	parsed := ParseIP(string(text))
	if parsed == nil && len(text) > 0 {
		return &ParseError{"IP address", string(text)}
	}
	*ip = parsed
	return nil
}
