package bigmod

//minigo:noescape addMulVVW

func addMulVVW(sum, x []uint, y uint) (carry uint)
