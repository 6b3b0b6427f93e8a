package net

import (
	"math/bits"
	"strconv"
	"strings"
)

// An IPMask has a one for each bit of an address that names the network.
type IPMask []byte

// IPv4Mask returns the mask a.b.c.d.
func IPv4Mask(a, b, c, d byte) IPMask { return IPMask{a, b, c, d} }

// CIDRMask returns a mask of 32 or 128 bits that starts with the given number of ones.
func CIDRMask(ones, bits int) IPMask {
	if bits != 32 && bits != 128 || ones < 0 || ones > bits {
		return nil
	}
	mask := make(IPMask, bits/8)
	for i := range ones {
		mask[i/8] |= 0x80 >> (i % 8)
	}
	return mask
}

func (m IPMask) countOnes() (ones int) {
	for _, part := range m {
		ones += bits.OnesCount8(part)
	}
	return ones
}

// Size is the inverse of CIDRMask. It returns zeros for a mask that CIDRMask cannot make.
func (m IPMask) Size() (ones, bits int) {
	if ones, bits = m.countOnes(), 8*len(m); string(m) != string(CIDRMask(ones, bits)) {
		return 0, 0
	}
	return ones, bits
}

// String returns m in hexadecimal.
func (m IPMask) String() (text string) {
	if len(m) == 0 {
		return "<nil>"
	}
	for _, part := range m {
		text += strconv.FormatInt(0x100|int64(part), 16)[1:]
	}
	return text
}

// Mask returns the bits of ip that mask selects, or nil if their sizes cannot be matched.
func (ip IP) Mask(mask IPMask) IP {
	if len(mask) == IPv4len {
		ip = ip.To4()
	} else if len(ip) == IPv4len && len(mask) == IPv6len && mask[:12].countOnes() == 96 {
		mask = mask[12:]
	}
	if len(ip) != len(mask) {
		return nil
	}
	masked := make(IP, len(ip))
	for i := range masked {
		masked[i] = ip[i] & mask[i]
	}
	return masked
}

// DefaultMask returns the mask of an IPv4 address's class, or nil for IPv6.
func (ip IP) DefaultMask() IPMask {
	if ip = ip.To4(); ip == nil {
		return nil
	}
	return CIDRMask(8*min(bits.LeadingZeros8(^ip[0])+1, 3), 32)
}

// An IPNet is a network: the addresses that agree with IP in the bits of Mask.
type IPNet struct {
	IP   IP
	Mask IPMask
}

// ParseCIDR reads "192.0.2.1/24" into the address and its network.
func ParseCIDR(s string) (IP, *IPNet, error) {
	address, size, _ := strings.Cut(s, "/")
	ip := parseAddress(address)
	ones, err := strconv.ParseUint(size, 10, 8)
	mask := CIDRMask(int(ones), 8*len(ip))
	if err != nil || mask == nil {
		return nil, nil, &ParseError{"CIDR address", s}
	}
	return ip.To16(), &IPNet{ip.Mask(mask), mask}, nil
}

// compact returns n's two fields in one size, or nils.
func (n *IPNet) compact() (IP, IPMask) {
	ip := n.IP.compact()
	if ip.To16() == nil || len(n.Mask) != len(ip) && len(n.Mask) != IPv6len {
		return nil, nil
	}
	return ip, n.Mask[len(n.Mask)-len(ip):]
}

// Contains reports whether ip belongs to n.
func (n *IPNet) Contains(ip IP) bool {
	base, mask := n.compact()
	return len(ip.compact()) == len(base) && ip.compact().Mask(mask).Equal(base.Mask(mask))
}

// Network returns "ip+net".
func (n *IPNet) Network() string { return "ip+net" }

// String returns text such as "192.0.2.0/24".
func (n *IPNet) String() string {
	if n == nil {
		return "<nil>"
	}
	ip, mask := n.compact()
	if ip == nil {
		return "<nil>"
	}
	if ones, bits := mask.Size(); bits != 0 {
		return ip.String() + "/" + strconv.Itoa(ones)
	}
	return ip.String() + "/" + mask.String()
}
