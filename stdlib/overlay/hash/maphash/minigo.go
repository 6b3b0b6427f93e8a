package maphash

//minigo:omit maphash_purego.go
//minigo:choose maphash_runtime.go
