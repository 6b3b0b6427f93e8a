package sha3

func keccakF1600(state *[200]byte)
