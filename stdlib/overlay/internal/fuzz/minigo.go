package fuzz

func coverage() []byte { return counters }

//minigo:additions

var counters []byte

// UseCounters names the bytes in which instrumented packages count their edges. Go's linker would
// have put them between two symbols of this package.
func UseCounters(edges []byte) {
	counters = edges
	coverageEnabled = len(edges) > 0
	coverageSnapshot = make([]byte, len(edges))
}
