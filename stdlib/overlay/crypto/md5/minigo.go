package md5

func block(state *digest, blocks []byte)
