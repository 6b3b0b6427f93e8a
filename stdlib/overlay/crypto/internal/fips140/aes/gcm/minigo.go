package gcm

import "crypto/internal/fips140/aes"

//minigo:noescape gcmCounterCryptGeneric ghash

func gcmCounterCryptGeneric(b *aes.Block, result, input []byte, counter *[gcmBlockSize]byte)
func ghash(result, key *[gcmBlockSize]byte, inputs ...[]byte)
