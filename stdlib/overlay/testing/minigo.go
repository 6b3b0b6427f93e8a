package testing

var testBinary = testBinaryFlag()

//minigo:rename B.run1 runFirstRound
//minigo:additions

// Every benchmark starts here. A seeded run must then give up its virtual clock.
func (b *B) run1() bool {
	beforeBenchmark()
	return b.runFirstRound()
}

func beforeBenchmark()

// testBinaryFlag returns "1" under `minigo test`, and otherwise "0".
func testBinaryFlag() string
