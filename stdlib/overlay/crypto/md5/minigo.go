package md5

//minigo:noescape block

func block(state *digest, blocks []byte)
