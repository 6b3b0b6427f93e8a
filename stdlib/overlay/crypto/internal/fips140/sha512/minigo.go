package sha512

func block(state *Digest, blocks []byte)
