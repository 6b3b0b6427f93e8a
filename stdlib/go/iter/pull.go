package iter

import (
	"runtime"
	"unsafe"
)

// Pull turns seq inside out: each call of next returns one more value, or false after the last.
// Call stop when leaving early, so that seq can finish. A panic in seq surfaces in next or stop.
func Pull[V any](seq Seq[V]) (next func() (V, bool), stop func()) {
	var slot V
	p := &producer{function: "iter.Pull"}
	p.start(func() {
		seq(func(value V) bool {
			slot = value
			return p.yield()
		})
	})
	return func() (value V, ok bool) {
		if ok = p.advance(); ok {
			value = slot
		}
		return value, ok
	}, p.stop
}

// Pull2 is Pull for a sequence of pairs.
func Pull2[K, V any](seq Seq2[K, V]) (next func() (K, V, bool), stop func()) {
	var keySlot K
	var valueSlot V
	p := &producer{function: "iter.Pull2"}
	p.start(func() {
		seq(func(key K, value V) bool {
			keySlot, valueSlot = key, value
			return p.yield()
		})
	})
	return func() (key K, value V, ok bool) {
		if ok = p.advance(); ok {
			key, value = keySlot, valueSlot
		}
		return key, value, ok
	}, p.stop
}

// A coroutine is two goroutines that take turns: see runtime/sched/coroutine.h.
type coroutine struct{ suspended unsafe.Pointer }

func (c *coroutine) create(body func())
func (c *coroutine) pass()

// A producer runs a sequence on the far side of a coroutine.
type producer struct {
	turn     coroutine
	function string // For messages.
	wanted   bool   // The consumer is waiting for a value.
	finished bool   // The sequence has ended, or has been told to.
	aborted  bool   // It ended by panicking with failure, or by Goexit if that is nil.
	failure  any
}

func (p *producer) start(sequence func()) {
	p.turn.create(func() {
		if p.finished {
			return
		}
		returned := false
		defer func() {
			p.finished, p.wanted = true, false
			p.aborted, p.failure = !returned, recover()
		}()
		sequence()
		returned = true
	})
}

func (p *producer) yield() bool {
	if p.finished {
		return false
	}
	if !p.wanted {
		panic(p.function + ": yield called again before next")
	}
	p.wanted = false
	p.turn.pass()
	return !p.finished
}

func (p *producer) advance() bool {
	if p.finished {
		return false
	}
	if p.wanted {
		panic(p.function + ": next called again before yield")
	}
	p.wanted = true
	if p.turn.pass(); p.aborted {
		p.abortConsumer()
	}
	return !p.finished
}

func (p *producer) stop() {
	if p.finished {
		return
	}
	p.finished = true
	if p.turn.pass(); p.aborted {
		p.abortConsumer()
	}
}

func (p *producer) abortConsumer() {
	if p.failure == nil {
		runtime.Goexit()
	}
	panic(p.failure)
}
