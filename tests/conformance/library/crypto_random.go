// Ciphers, checksums, curves and large numbers give Go's results, at every length near a block's
// edge, at counters that wrap around and at values that carry through every word.
package main

import (
	"bytes"
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rsa"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"math/big"
	"math/rand/v2"
	"strings"
)

var source = rand.NewChaCha8([32]byte{1})

func randomBytes(size int) []byte {
	result := make([]byte, size)
	source.Read(result)
	return result
}

// Most of its words are all zeros or all ones.
func awkwardNumber(words int) *big.Int {
	number := new(big.Int)
	for range words {
		choices := []uint64{0, 1, 1<<64 - 1, 1<<64 - 1, source.Uint64()}
		number.Lsh(number, 64).Or(number, new(big.Int).SetUint64(choices[source.Uint64()%5]))
	}
	return number
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checksums(out io.Writer) {
	text := randomBytes(5000)
	for _, polynomial := range []uint32{crc32.IEEE, crc32.Castagnoli} {
		table := crc32.MakeTable(polynomial)
		for size := range 300 {
			fmt.Fprintln(out, crc32.Update(uint32(source.Uint64()), table, text[size%7:][:size]))
		}
		fmt.Fprintln(out, crc32.Checksum(text, table))
	}
}

func counterMode(out io.Writer) {
	for size := range 300 {
		block := must(aes.NewCipher(randomBytes(16 + size%3*8)))
		counter := randomBytes(16)
		copy(counter[size%4*4:15], bytes.Repeat([]byte{0xff}, 15))
		counter[15] |= 0xf8
		stream := cipher.NewCTR(block, counter)
		text := randomBytes(size)
		stream.XORKeyStream(text[:size/5], text[:size/5])
		stream.XORKeyStream(text[size/5:], text[size/5:])
		out.Write(text)
	}
}

func galoisCounterMode(out io.Writer) {
	for size := range 300 {
		block := must(aes.NewCipher(randomBytes(16 + size%3*8)))
		for _, mode := range []cipher.AEAD{
			must(cipher.NewGCMWithTagSize(block, 12+size%5)),
			must(cipher.NewGCMWithNonceSize(block, 1+size%150)),
		} {
			nonce, additional := randomBytes(mode.NonceSize()), randomBytes(size*7%280)
			room := randomBytes(size + 32)
			sealed := mode.Seal(room[:0], nonce, room[:size], additional)
			out.Write(sealed)
			forged := bytes.Clone(sealed)
			forged[source.Uint64()%uint64(len(forged))] ^= 1
			_, err := mode.Open(nil, nonce, forged, additional)
			fmt.Fprintln(out, err, must(mode.Open(sealed[:0], nonce, sealed, additional)))
		}
	}
}

func curvePoints(out io.Writer) {
	curve := elliptic.P256()
	order, prime := curve.Params().N, curve.Params().P
	for i := range int64(40) {
		scalar := awkwardNumber(4)
		if i < 5 {
			scalar.Add(order, big.NewInt(i-2))
		}
		x, y := curve.ScalarBaseMult(scalar.Bytes())
		opposite := new(big.Int).Neg(y)
		fmt.Fprintln(out, x, y)
		fmt.Fprintln(out, fmt.Sprint(curve.ScalarMult(x, y, awkwardNumber(4).Bytes())))
		fmt.Fprintln(out, fmt.Sprint(curve.Add(x, y, x, y)))
		fmt.Fprintln(out, fmt.Sprint(curve.Add(x, y, x, opposite.Mod(opposite, prime))))
		compressed := append([]byte{2}, awkwardNumber(4).FillBytes(make([]byte, 32))...)
		fmt.Fprintln(out, fmt.Sprint(elliptic.UnmarshalCompressed(curve, compressed)))
	}
}

// Without a source of randomness, a signature depends on the key and the digest alone.
func curveSignatures(out io.Writer) {
	for range 10 {
		key := must(ecdsa.ParseRawPrivateKey(elliptic.P256(), randomBytes(32)))
		digest := randomBytes(32)
		signature := must(key.Sign(nil, digest, crypto.SHA256))
		fmt.Fprintln(out, signature, ecdsa.VerifyASN1(&key.PublicKey, digest, signature),
			ecdsa.VerifyASN1(&key.PublicKey, randomBytes(32), signature))
	}
}

func modularPowers(out io.Writer) {
	for words := 17; words < 70; words += 3 {
		modulus := awkwardNumber(words)
		modulus.SetBit(modulus, 0, 1).SetBit(modulus, words*64-1, 1)
		key := &rsa.PublicKey{N: modulus, E: 65537}
		out.Write(must(rsa.EncryptOAEP(sha256.New(), source, key, randomBytes(20), nil)))
	}
}

func products(out io.Writer) {
	for words := range 100 {
		x, y := awkwardNumber(words), awkwardNumber(words*13%90)
		fmt.Fprintf(out, "%x %x\n", new(big.Int).Mul(x, y), new(big.Int).Mul(x, x))
	}
}

func searches(out io.Writer) {
	for size := range 400 {
		text := randomBytes(size % 100)
		for i := range text {
			text[i] = "ab\xff"[text[i]%3]
		}
		wanted := text[len(text)-min(len(text), 2+size%33):]
		fmt.Fprintln(out, bytes.Index(text, wanted), strings.Index(string(text), string(wanted)+"a"),
			bytes.Count(text, []byte{0xff}), strings.Count(strings.Repeat("a", size*31), "a"))
	}
}

func report(name string, write func(io.Writer)) {
	digest := sha256.New()
	write(digest)
	fmt.Printf("%s: %x\n", name, digest.Sum(nil))
}

func main() {
	report("CRC-32", checksums)
	report("CTR", counterMode)
	report("GCM", galoisCounterMode)
	report("P-256", curvePoints)
	report("ECDSA", curveSignatures)
	report("RSA", modularPowers)
	report("products", products)
	report("searches", searches)
}
