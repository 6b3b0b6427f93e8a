package sig

// These only leave marks in a compiled program.

func BoringCrypto()   {}
func FIPSOnly()       {}
func StandardCrypto() {}
