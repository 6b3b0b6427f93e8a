package bytealg

//minigo:noescape CompareString

//minigo:omit abigen_runtime_cmpstring abigen_runtime_memequal_varlen

func CompareString(a, b string) int
