package net

import (
	"slices"
	"strconv"
	"strings"
)

// These ask the C library's resolver, and hold a thread while they wait.
func resolveHost(name string) (addresses []string, failure string, temporary bool)
func resolvePort(service string, datagram bool) int

// LookupHost returns the addresses of a host as text.
func LookupHost(host string) (addrs []string, err error) {
	if literal, _, _ := strings.Cut(host, "%"); ParseIP(literal) != nil {
		return []string{host}, nil
	}
	addrs, failure, temporary := resolveHost(host)
	if failure != "" {
		return nil, &DNSError{Err: failure, Name: host, IsTemporary: temporary}
	}
	if len(addrs) == 0 {
		return nil, &DNSError{Err: "no such host", Name: host, IsNotFound: true}
	}
	return addrs, nil
}

// LookupIP returns the addresses of a host.
func LookupIP(host string) ([]IP, error) {
	found, err := lookupFor("ip", host)
	var ips []IP
	for _, address := range found {
		ips = append(ips, address.IP)
	}
	return ips, err
}

// lookupFor returns those of a host's addresses that the network can use, IPv4 first.
func lookupFor(network, host string) ([]IPAddr, error) {
	if host == "" {
		return []IPAddr{{}}, nil
	}
	texts, err := LookupHost(host)
	if err != nil {
		return nil, err
	}
	var v4, v6 []IPAddr
	for _, text := range texts {
		literal, zone, _ := strings.Cut(text, "%")
		if ip := ParseIP(literal); ip.To4() != nil && !strings.HasSuffix(network, "6") {
			v4 = append(v4, IPAddr{IP: ip})
		} else if ip.To4() == nil && !strings.HasSuffix(network, "4") {
			v6 = append(v6, IPAddr{ip, zone})
		}
	}
	if v4 == nil && v6 == nil {
		return nil, &AddrError{"no suitable address found", host}
	}
	return slices.Concat(v4, v6), nil
}

// LookupPort returns the port of a service, which is a number or a name such as "http".
func LookupPort(network, service string) (port int, err error) {
	digits := strings.TrimLeft(service, "+-")
	if len(service)-len(digits) <= 1 && strings.Trim(digits, "0123456789") == "" {
		if port, _ = strconv.Atoi(service); port != int(uint16(port)) {
			return 0, &AddrError{"invalid port", service}
		}
		return port, nil
	}
	name := protocol(network)
	if network == "" || network == "ip" {
		name = "ip"
	} else if name != "tcp" && name != "udp" {
		return 0, &AddrError{"unknown network", network}
	}
	if port = resolvePort(strings.ToLower(service), name == "udp"); port < 0 {
		return 0, &DNSError{Err: "unknown port", Name: name + "/" + service, IsNotFound: true}
	}
	return port, nil
}

// resolve returns at least one address, or an error.
func resolve(network, address string) (addresses []Addr, err error) {
	switch protocol(network) {
	case "":
		return nil, UnknownNetworkError(network)
	case "unix", "unixgram", "unixpacket":
		return []Addr{&UnixAddr{address, network}}, nil
	}
	if address == "" {
		address = ":0"
	}
	host, service, err := SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	port, err := LookupPort(network, service)
	if err != nil {
		return nil, err
	}
	found, err := lookupFor(network, host)
	for _, each := range found {
		addresses = append(addresses, (&TCPAddr{each.IP, port, each.Zone}).on(network))
	}
	return addresses, err
}

func resolveAs[A Addr](family, network, address string) (resolved A, err error) {
	if !strings.HasPrefix(network, family) {
		return resolved, UnknownNetworkError(network)
	}
	addresses, err := resolve(network, address)
	if err != nil {
		return resolved, err
	}
	return addresses[0].(A), nil
}

func orDefault(network, fallback string) string {
	if network == "" {
		return fallback
	}
	return network
}

// ResolveTCPAddr turns "host:port" into one address on the network "tcp", "tcp4" or "tcp6".
func ResolveTCPAddr(network, address string) (*TCPAddr, error) {
	return resolveAs[*TCPAddr]("tcp", orDefault(network, "tcp"), address)
}

// ResolveUDPAddr turns "host:port" into one address on the network "udp", "udp4" or "udp6".
func ResolveUDPAddr(network, address string) (*UDPAddr, error) {
	return resolveAs[*UDPAddr]("udp", orDefault(network, "udp"), address)
}

// ResolveUnixAddr returns a path as an address on the network "unix", "unixgram" or "unixpacket".
func ResolveUnixAddr(network, address string) (*UnixAddr, error) {
	return resolveAs[*UnixAddr]("unix", network, address)
}

// ResolveIPAddr turns a host into one address on the network "ip", "ip4" or "ip6".
func ResolveIPAddr(network, address string) (*IPAddr, error) {
	if network != "" && network != "ip" && network != "ip4" && network != "ip6" {
		return nil, UnknownNetworkError(network)
	}
	found, err := lookupFor(network, address)
	if err != nil {
		return nil, err
	}
	return &found[0], nil
}
