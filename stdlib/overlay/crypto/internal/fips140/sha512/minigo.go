package sha512

//minigo:noescape block

func block(state *Digest, blocks []byte)
