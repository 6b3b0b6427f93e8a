package subtle

func xorBytes(result, x, y *byte, length int)
