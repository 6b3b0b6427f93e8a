package time

import "unsafe"

// Sleep parks the goroutine for at least d. Its thread goes on with other work.
func Sleep(d Duration)

// These are the timers of runtime/chan/timers.h.
func newFunctionTimer(f func()) unsafe.Pointer
func newChannelTimer(c chan Time, loc *Location) unsafe.Pointer
func resetTimer(timer unsafe.Pointer, delay, period Duration) bool
func stopTimer(timer unsafe.Pointer) bool

// A Timer is one future event: the time arrives on C, or AfterFunc's function runs. A timer that
// nothing refers to is garbage, stopped or not.
type Timer struct {
	C     <-chan Time
	timer unsafe.Pointer
}

func startChannelTimer(delay, period Duration) (<-chan Time, unsafe.Pointer) {
	c := make(chan Time, 1)
	timer := newChannelTimer(c, Local)
	resetTimer(timer, delay, period)
	return c, timer
}

// NewTimer returns a timer that sends the time on its channel after d.
func NewTimer(d Duration) *Timer {
	c, timer := startChannelTimer(d, 0)
	return &Timer{c, timer}
}

// After returns the channel of a new timer.
func After(d Duration) <-chan Time {
	c, _ := startChannelTimer(d, 0)
	return c
}

// AfterFunc calls f in a new goroutine after d. The timer's C is nil.
func AfterFunc(d Duration, f func()) *Timer {
	// The timer is complete before it starts, because f may use it.
	t := &Timer{timer: newFunctionTimer(f)}
	resetTimer(t.timer, d, 0)
	return t
}

// Stop cancels the event and reports whether it was still to come. Afterwards C has no old value.
func (t *Timer) Stop() bool {
	if t.timer == nil {
		panic("time: Stop called on uninitialized Timer")
	}
	return stopTimer(t.timer)
}

// Reset is Stop followed by a new start, for d from now.
func (t *Timer) Reset(d Duration) bool {
	if t.timer == nil {
		panic("time: Reset called on uninitialized Timer")
	}
	return resetTimer(t.timer, d, 0)
}

// A Ticker sends the time on C at intervals, and skips ticks for a slow receiver.
type Ticker struct {
	C     <-chan Time
	timer unsafe.Pointer
}

// NewTicker returns a ticker with the interval d, which must be positive.
func NewTicker(d Duration) *Ticker {
	if d <= 0 {
		panic("non-positive interval for NewTicker")
	}
	c, timer := startChannelTimer(d, d)
	return &Ticker{c, timer}
}

// Tick returns the channel of a new ticker, or nil if d is not positive.
func Tick(d Duration) <-chan Time {
	if d <= 0 {
		return nil
	}
	return NewTicker(d).C
}

// Stop ends the ticks. It does not close C.
func (t *Ticker) Stop() {
	if t.timer != nil {
		stopTimer(t.timer)
	}
}

// Reset starts the ticks afresh with the interval d, which must be positive.
func (t *Ticker) Reset(d Duration) {
	if d <= 0 {
		panic("non-positive interval for Ticker.Reset")
	}
	if t.timer == nil {
		panic("time: Reset called on uninitialized Ticker")
	}
	resetTimer(t.timer, d, d)
}
