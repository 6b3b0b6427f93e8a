// Prints a new key, and a certificate for 127.0.0.1 that it has signed itself.
package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	public, private, _ := ed25519.GenerateKey(nil)
	own := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotAfter:    time.Now().Add(time.Hour),
	}
	key := must(x509.MarshalPKCS8PrivateKey(private))
	pem.Encode(os.Stdout, &pem.Block{Type: "PRIVATE KEY", Bytes: key})
	certificate := must(x509.CreateCertificate(rand.Reader, own, own, public, private))
	pem.Encode(os.Stdout, &pem.Block{Type: "CERTIFICATE", Bytes: certificate})
}
