package sha1

func block(state *digest, blocks []byte)
