// Package signal delivers signals, such as the interrupt from Ctrl-C, on channels.
package signal

import (
	"context"
	"internal/poll"
	"os"
	"sync"
	"syscall"
)

// A set has bit n-1 for signal n.
type set uint64

type disposition uint8

const (
	byDefault disposition = iota
	ignored
	caught
)

// The handler of a caught signal writes its number, as one byte, to a pipe.
func openPipe() (reader, writer int)
func setDisposition(number int, d disposition)
func isIgnored(number int) bool

var (
	mutex     sync.Mutex
	listeners map[chan<- os.Signal]set
	barriers  []chan struct{} // One for each zero byte in the pipe.
	pipeInput int
)

// setOf returns every signal if none is named.
func setOf(signals []os.Signal) (s set) {
	if len(signals) == 0 {
		return ^s
	}
	for _, signal := range signals {
		if number, ok := signal.(syscall.Signal); ok && number > 0 {
			s |= 1 << (number - 1)
		}
	}
	return s
}

func (s set) apply(d disposition) {
	for number := 1; s != 0; number, s = number+1, s>>1 {
		if s&1 != 0 {
			setDisposition(number, d)
		}
	}
}

// Notify sends the signals named, or all if none is, on c instead of letting them take effect.
// It drops a signal rather than wait, so c should have a buffer.
func Notify(c chan<- os.Signal, sig ...os.Signal) {
	if c == nil {
		panic("os/signal: Notify using nil channel")
	}
	mutex.Lock()
	defer mutex.Unlock()
	if listeners == nil {
		listeners = map[chan<- os.Signal]set{}
		var reader int
		reader, pipeInput = openPipe()
		go relay(poll.New(reader, true, poll.ErrFileClosed))
	}
	listeners[c] |= setOf(sig)
	setOf(sig).apply(caught)
}

func relay(pipe *poll.FD) {
	numbers := make([]byte, 64)
	for {
		count, err := pipe.Read(numbers)
		if err != nil {
			panic(err)
		}
		for _, number := range numbers[:count] {
			deliver(syscall.Signal(number))
		}
	}
}

func deliver(signal syscall.Signal) {
	mutex.Lock()
	defer mutex.Unlock()
	if signal == 0 {
		close(barriers[0])
		barriers = barriers[1:]
		return
	}
	for c, wanted := range listeners {
		if wanted>>(signal-1)&1 != 0 {
			select {
			case c <- signal:
			default:
			}
		}
	}
}

// Stop undoes every Notify for c. After it returns, c gets no more signals.
func Stop(c chan<- os.Signal) {
	mutex.Lock()
	defer mutex.Unlock()
	unwanted, listening := listeners[c]
	if !listening {
		return
	}
	for other, wanted := range listeners {
		if other != c {
			unwanted &^= wanted
		}
	}
	unwanted.apply(byDefault)

	// A signal that was caught a moment ago must still reach c, or it would have no effect at all.
	if _, err := syscall.Write(pipeInput, []byte{0}); err == nil {
		passed := make(chan struct{})
		barriers = append(barriers, passed)
		mutex.Unlock()
		<-passed
		mutex.Lock()
	}
	delete(listeners, c)
}

// Reset undoes Notify for the signals named, or for all if none is.
func Reset(sig ...os.Signal) { withdraw(setOf(sig), byDefault) }

// Ignore makes the signals named, or all if none is, have no effect.
func Ignore(sig ...os.Signal) { withdraw(setOf(sig), ignored) }

func withdraw(signals set, d disposition) {
	mutex.Lock()
	defer mutex.Unlock()
	for c := range listeners {
		if listeners[c] &^= signals; listeners[c] == 0 {
			delete(listeners, c)
		}
	}
	signals.apply(d)
}

// Ignored reports whether sig is being ignored.
func Ignored(sig os.Signal) bool {
	number, ok := sig.(syscall.Signal)
	return ok && isIgnored(int(number))
}

// NotifyContext returns a context that is also cancelled by one of the signals. Calling stop
// cancels it and gives the signals their usual effect again.
func NotifyContext(parent context.Context, signals ...os.Signal) (ctx context.Context, stop context.CancelFunc) {
	inner, cancel := context.WithCancelCause(parent)
	arrived := make(chan os.Signal, 1)
	Notify(arrived, signals...)
	go func() {
		select {
		case signal := <-arrived:
			cancel(signalError(signal.String() + " signal received"))
		case <-inner.Done():
		}
	}()
	return &signalCtx{inner, signals}, func() {
		cancel(nil)
		Stop(arrived)
	}
}

type signalError string

func (e signalError) Error() string { return string(e) }

type signalCtx struct {
	context.Context
	signals []os.Signal
}

func (c *signalCtx) String() string {
	const suffix = ".WithCancel"
	inner := c.Context.(interface{ String() string }).String()
	text, separator := "signal.NotifyContext("+inner[:len(inner)-len(suffix)], ", ["
	for _, signal := range c.signals {
		text, separator = text+separator+signal.String(), " "
	}
	if len(c.signals) > 0 {
		text += "]"
	}
	return text + ")"
}
