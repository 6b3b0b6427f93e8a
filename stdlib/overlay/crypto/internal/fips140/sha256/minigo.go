package sha256

func block(state *Digest, blocks []byte)
