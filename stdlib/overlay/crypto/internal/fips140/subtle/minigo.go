package subtle

//minigo:noescape xorBytes

func xorBytes(result, x, y *byte, length int)
