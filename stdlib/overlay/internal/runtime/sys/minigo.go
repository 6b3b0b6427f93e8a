package sys

//minigo:omit GetCallerSP GetClosurePtr

// Only the calls for Go's own race detector ask, and they are never made.
func GetCallerPC() uintptr { panic("sys.GetCallerPC is not supported by minigo") }
