package sha1

//minigo:noescape block

func block(state *digest, blocks []byte)
