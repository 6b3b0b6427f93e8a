package bytealg

func CompareString(a, b string) int
