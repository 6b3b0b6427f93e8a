package aes

//minigo:noescape encryptBlock decryptBlock ctrBlocks

// The round keys are in the form that the natives want, which only they read.
func newBlock(b *Block, key []byte) *Block

func encryptBlock(b *Block, result, input []byte)
func decryptBlock(b *Block, result, input []byte)
func ctrBlocks(b *Block, result, input []byte, counterLow, counterHigh uint64)
