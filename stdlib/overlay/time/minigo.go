package time

import "unsafe"

//minigo:synchronizes resetRuntimeTimer stopRuntimeTimer
//minigo:does Timer resetRuntimeTimer stopRuntimeTimer

var startNano = runtimeStart() - 1

// The runtime knows the two things that timers do, so no Go code runs to fire one.
func newTimer(when, period int64, f func(any, uintptr, int64), arg any, cp unsafe.Pointer) *Timer {
	t := &runtimeTimer{Timer: Timer{initTimer: true}}
	switch target := arg.(type) {
	case chan Time:
		t.handle = newChannelTimer(target, &Local, cp == nil || hasBufferedTimers())
	case func():
		t.handle = newFunctionTimer(target)
	default:
		t.handle = newFunctionTimer(func() { f(arg, 0, 0) })
	}
	resetRuntimeTimer(t.handle, when, period)
	return &t.Timer
}

func stopTimer(t *Timer) bool { return stopRuntimeTimer(handleOf(t)) }

func resetTimer(t *Timer, when, period int64) bool {
	return resetRuntimeTimer(handleOf(t), when, period)
}

//minigo:additions

type runtimeTimer struct {
	Timer
	handle unsafe.Pointer // See runtime/chan/timers.h.
}

func handleOf(t *Timer) unsafe.Pointer { return (*runtimeTimer)(unsafe.Pointer(t)).handle }

// Package synctest asks too, because a bubble's clock works only with the timers of Go 1.23.
func hasBufferedTimers() bool {
	setting := asynctimerchan.Value()
	return setting == "1" || setting == "2"
}

// runtimeStart returns what runtimeNano was when the program began.
func runtimeStart() int64

func newChannelTimer(c chan Time, local **Location, buffered bool) unsafe.Pointer
func newFunctionTimer(f func()) unsafe.Pointer
func stopRuntimeTimer(handle unsafe.Pointer) bool
func resetRuntimeTimer(handle unsafe.Pointer, when, period int64) bool
