package crc32

//minigo:omit crc32_amd64.go
//minigo:choose crc32_otherarch.go
