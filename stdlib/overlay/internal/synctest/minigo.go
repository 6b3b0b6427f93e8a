package synctest

import _ "unsafe" // For go:linkname.

// The runtime itself ties wait groups to bubbles, and only syscall/js holds one from outside.
//minigo:omit Associate associate Disassociate disassociate IsAssociated isAssociated
//minigo:omit Acquire acquire release inBubble Bubble Bubble.Release Bubble.Run

// Run calls f as the main goroutine of a new bubble, and returns when all of the bubble's
// goroutines have ended. It panics if they never can.
func Run(f func()) {
	if hasBufferedTimers() {
		panic("synctest.Run not supported with asynctimerchan!=0")
	}
	switch ending, bubble := runBubble(f); ending {
	case allBlocked:
		panic(deadlockError("deadlock: all goroutines in bubble are blocked", bubble))
	case blockedAfterMain:
		panic(deadlockError("deadlock: main bubble goroutine has exited but blocked goroutines remain", bubble))
	}
}

//minigo:additions

// The ways in which a bubble ends: see runtime/sched/bubble.h.
const (
	_ = iota
	allBlocked
	blockedAfterMain
)

func runBubble(f func()) (ending, bubble int)

//go:linkname deadlockError runtime.newSynctestDeadlockError
func deadlockError(reason string, bubble int) error

//go:linkname hasBufferedTimers time.hasBufferedTimers
func hasBufferedTimers() bool
