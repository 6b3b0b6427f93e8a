// Package process holds what package os shares with other library packages, and not with programs.
//
// A library variable is initialised on first use, by when a program may have assigned to os.Stderr
// or os.Args. An initialiser must therefore read their first values from here, after a mention of
// the variable itself has made package os put them here.
package process

var (
	FirstStderr any // An *os.File.
	FirstName   string
)

// RunsTests makes os.Exit(0) panic, so that it cannot pass for the success of the tests.
var RunsTests bool
