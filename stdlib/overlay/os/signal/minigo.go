package signal

import "runtime"

func signal_recv() uint32 {
	for {
		if number := takeSignal(); number != 0 {
			return number
		}
		waitForSignal()
	}
}

func signalWaitUntilIdle() {
	for !isIdle() {
		runtime.Gosched()
	}
}

//minigo:additions

// takeSignal returns a signal that has come, or zero.
func takeSignal() uint32

func waitForSignal()

// isIdle reports whether every signal that has come has been passed on.
func isIdle() bool
