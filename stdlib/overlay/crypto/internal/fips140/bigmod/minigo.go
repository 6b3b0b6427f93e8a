package bigmod

func addMulVVW(sum, x []uint, y uint) (carry uint)
