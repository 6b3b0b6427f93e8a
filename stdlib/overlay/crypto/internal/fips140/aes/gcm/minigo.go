package gcm

import "crypto/internal/fips140/aes"

//minigo:noescape prepareNative sealNative openNative

type gcmPlatformData struct {
	hashKey  nativeHashKey
	isNative bool // False if the processor lacks the instructions.
}

func initGCM(g *GCM) { g.isNative = prepareNative(&g.cipher, &g.hashKey) }

func seal(result []byte, g *GCM, nonce, plaintext, additional []byte) {
	if g.isNative {
		sealNative(&g.cipher, &g.hashKey, result, nonce, plaintext, additional)
	} else {
		sealGeneric(result, g, nonce, plaintext, additional)
	}
}

func open(result []byte, g *GCM, nonce, sealed, additional []byte) error {
	if !g.isNative {
		return openGeneric(result, g, nonce, sealed, additional)
	}
	if !openNative(&g.cipher, &g.hashKey, result, nonce, sealed, additional, g.tagSize) {
		return errOpen
	}
	return nil
}

//minigo:additions

// A GaloisKey, which only the natives read.
type nativeHashKey [8][gcmBlockSize]byte

func prepareNative(b *aes.Block, key *nativeHashKey) bool
func sealNative(b *aes.Block, key *nativeHashKey, result, nonce, plaintext, additional []byte)
func openNative(b *aes.Block, key *nativeHashKey, result, nonce, sealed, additional []byte, tagSize int) bool
