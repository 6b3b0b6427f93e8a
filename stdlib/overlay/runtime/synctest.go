package runtime

// A synctestDeadlockError is the panic of a bubble whose goroutines can never end. If it ends the
// program, the report shows those goroutines.
type synctestDeadlockError struct {
	reason string
	bubble int
}

func (e synctestDeadlockError) Error() string { return e.reason }

func newSynctestDeadlockError(reason string, bubble int) error {
	return synctestDeadlockError{reason, bubble}
}

// deadlockedBubble returns the number of the bubble that a panic's value is about, or zero.
func deadlockedBubble(value any) int {
	deadlock, _ := value.(synctestDeadlockError)
	return deadlock.bubble
}
