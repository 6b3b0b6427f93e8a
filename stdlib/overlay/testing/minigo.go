package testing

var testBinary = testBinaryFlag()

//minigo:additions

// testBinaryFlag returns "1" under `minigo test`, and otherwise "0".
func testBinaryFlag() string
