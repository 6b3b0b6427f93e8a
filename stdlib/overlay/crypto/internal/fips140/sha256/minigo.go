package sha256

//minigo:noescape block

func block(state *Digest, blocks []byte)
