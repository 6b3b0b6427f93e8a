package iter

import "unsafe"

// A coro is two goroutines that take turns: see runtime/sched/coroutine.h.
type coro struct{ suspended unsafe.Pointer }

func newcoro(body func(*coro)) *coro {
	c := new(coro)
	c.start(func() { body(c) })
	return c
}

func coroswitch(*coro)

//minigo:additions

func (c *coro) start(body func())
