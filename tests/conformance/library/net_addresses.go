// Addresses and networks as text, with the errors for malformed ones. Nothing is looked up.
package main

import (
	"fmt"
	"net"
)

func main() {
	for _, text := range []string{"1.2.3.4", "01.2.3.4", "1.2.3", "256.0.0.1", "::", "::1", "1::", "::ffff:10.0.0.1", "::1.2.3.4",
		"2001:DB8:0:0:1:0:0:1", "1:0:2:3:4:5:6:7", "0:0:1:0:0:0:2:0", "fe80::1%lo", "1::2::3", "ff02::1", "127.9.9.9", "169.254.0.1", ""} {
		ip := net.ParseIP(text)
		fmt.Println(ip, len(ip), ip.IsLoopback(), ip.IsPrivate(), ip.IsMulticast(), ip.IsUnspecified(), ip.IsGlobalUnicast(), ip.DefaultMask())
	}
	for _, text := range []string{"192.168.5.9/22", "2001:db8::1/33", "0.0.0.0/0", "1.2.3.4/33", "1.2.3.4", "1.2.3.4/+8"} {
		ip, network, err := net.ParseCIDR(text)
		fmt.Println(ip, network, err, err == nil && network.Contains(net.IPv4(192, 168, 4, 1)))
	}
	fmt.Println(net.IP{1, 2, 3}, net.IPv4(1, 2, 3, 4).Mask(net.CIDRMask(12, 32)), &net.IPNet{IP: net.IP{1, 2, 3, 4}, Mask: net.IPv4Mask(255, 0, 255, 0)})

	for _, text := range []string{"a:1", ":", "[::1]:80", "[::1]", "::1", "a", "[a:1", "a]:1", "[a]b:1", "[a]:1:2", "a:[1", "[[a]:1"} {
		host, port, err := net.SplitHostPort(text)
		fmt.Printf("%q %q %v %s\n", host, port, err, net.JoinHostPort(host, port))
	}
	for _, text := range []string{"127.0.0.1:80", ":0", "", "[::1%lo]:7", "127.0.0.1:65536", "127.0.0.1:-1", "127.0.0.1", "127.0.0.1:nonesuch"} {
		fmt.Println(net.ResolveTCPAddr("tcp", text))
	}
	fmt.Println(net.ResolveUDPAddr("udp6", "127.0.0.1:1"))
	fmt.Println(net.ResolveUDPAddr("tcp", ":1"))
	fmt.Println(net.Dial("carrier", "pigeon"))
	fmt.Println(net.Dial("tcp", ""))
	fmt.Println(net.Dial("tcp", "127.0.0.1"))
	fmt.Println(net.Listen("udp", "127.0.0.1:0"))
	fmt.Println(net.Listen("tcp", "127.0.0.1:99999"))
}
