package signal

import (
	"runtime"
	"syscall"
)

// Our signal_recv returns zero after each wait, and a signal only when it needs none.
func loop() {
	for {
		if number := signal_recv(); number != 0 {
			process(syscall.Signal(number))
		}
	}
}

func signalWaitUntilIdle() {
	for !isIdle() {
		runtime.Gosched()
	}
}

//minigo:additions

// isIdle reports whether every signal that has come has been passed on.
func isIdle() bool
