// An address says how far a multicast to it reaches.
package main

import (
	"fmt"
	"net"
)

func main() {
	addresses := []net.IP{nil, net.IPv6interfacelocalallnodes, net.IPv6linklocalallnodes, net.IPv6linklocalallrouters}
	for _, text := range []string{"224.0.0.251", "224.0.1.1", "255.2.0.0", "ff12::3", "ff05::2", "fe02::1"} {
		addresses = append(addresses, net.ParseIP(text))
	}
	for _, ip := range addresses {
		fmt.Println(ip, ip.IsInterfaceLocalMulticast(), ip.IsLinkLocalMulticast())
	}
}
