package runtime

func pauseBetweenLeakChecks()

// checkForLeaks returns false when no further check is wanted.
func checkForLeaks() bool

// watchForLeaks runs in a goroutine of its own under --leaks.
func watchForLeaks() {
	for {
		pauseBetweenLeakChecks()
		if !checkForLeaks() {
			return
		}
	}
}
