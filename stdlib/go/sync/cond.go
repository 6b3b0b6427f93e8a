package sync

import "unsafe"

// A Cond is a place where goroutines wait for news about the state that L guards.
type Cond struct {
	// L must be held around Wait.
	L Locker

	queue ticketQueue
}

type ticketQueue struct {
	issued, called uint32
	lock, waiters  uintptr
	home           unsafe.Pointer // Where the queue was at its first use.
}

// Each of these panics if the queue has been copied since its first use.
func (q *ticketQueue) takeTicket() uint32
func (q *ticketQueue) signal()
func (q *ticketQueue) broadcast()

// NewCond returns a Cond that uses l.
func NewCond(l Locker) *Cond { return &Cond{L: l} }

// Wait unlocks c.L, sleeps until Signal or Broadcast picks it, and locks c.L again.
func (c *Cond) Wait() {
	ticket := c.queue.takeTicket()
	c.L.Unlock()
	c.queue.wait(ticket)
	c.L.Lock()
}

func (q *ticketQueue) wait(ticket uint32)

// Signal wakes the goroutine that has waited longest, if there is one.
func (c *Cond) Signal() { c.queue.signal() }

// Broadcast wakes every waiting goroutine.
func (c *Cond) Broadcast() { c.queue.broadcast() }
