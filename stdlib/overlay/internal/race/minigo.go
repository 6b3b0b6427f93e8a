package race

// Errors is how package testing learns that a test has raced.
func Errors() int
