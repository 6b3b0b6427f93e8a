package sha3

//minigo:noescape keccakF1600

func keccakF1600(state *[200]byte)
