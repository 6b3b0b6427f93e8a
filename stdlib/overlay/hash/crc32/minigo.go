package crc32

//minigo:omit crc32_amd64.go
//minigo:choose crc32_otherarch.go
//minigo:noescape archUpdateIEEE archUpdateCastagnoli

func archAvailableIEEE() bool
func archAvailableCastagnoli() bool

func archUpdateIEEE(checksum uint32, text []byte) uint32
func archUpdateCastagnoli(checksum uint32, text []byte) uint32

// The natives need no tables.

func archInitIEEE()       {}
func archInitCastagnoli() {}
