package context

import (
	"sync"
	"time"
)

// A CancelFunc stops a context and all that derive from it. Calls after the first do nothing.
type CancelFunc func()

// A CancelCauseFunc is a CancelFunc that also records a reason, for Cause to return.
type CancelCauseFunc func(cause error)

// nearestCancelKey asks a context, through Value, for the closest cancelCtx at or above it.
// That finds one even behind a type of the user's.
type nearestCancelKey struct{}

// A cancelCtx is a node in the tree down which cancellation runs.
// Lock order: a node before its children.
type cancelCtx struct {
	Context // The parent.
	done    chan struct{}

	mutex      sync.Mutex // Guards the fields below.
	err, cause error
	cleanups   []func() // Undo what ties this node to its parent and to a timer.
	// The nodes to cancel with this one, oldest first.
	firstChild, lastChild *cancelCtx
	previous, next        *cancelCtx // Siblings, guarded by the parent's mutex.
}

func newCancelCtx(parent Context) *cancelCtx {
	c := &cancelCtx{}
	c.start(parent)
	return c
}

// start arranges for c to stop when parent does.
func (c *cancelCtx) start(parent Context) {
	c.Context, c.done = required(parent), make(chan struct{})
	parentDone := parent.Done()
	if parentDone == nil {
		return
	}
	if above, ok := parent.Value(nearestCancelKey{}).(*cancelCtx); ok && above.done == parentDone {
		if above.adopt(c) {
			c.onCancel(func() { above.disown(c) })
		} else {
			c.followParent()
		}
		return
	}
	c.watchForeignParent(parentDone)
}

func (c *cancelCtx) watchForeignParent(parentDone <-chan struct{}) {
	select {
	case <-parentDone:
		c.followParent()
		return
	default:
	}
	if notifier, ok := c.Context.(interface{ AfterFunc(func()) func() bool }); ok {
		stop := notifier.AfterFunc(c.followParent)
		c.onCancel(func() { stop() })
		return
	}
	go func() {
		select {
		case <-parentDone:
			c.followParent()
		case <-c.done:
		}
	}()
}

func (c *cancelCtx) followParent() { c.cancel(c.Context.Err(), Cause(c.Context)) }

// adopt lists child for cancellation, unless it is too late for that.
func (c *cancelCtx) adopt(child *cancelCtx) bool {
	c.mutex.Lock()
	open := c.err == nil
	if open {
		if child.previous = c.lastChild; child.previous == nil {
			c.firstChild = child
		} else {
			child.previous.next = child
		}
		c.lastChild = child
	}
	c.mutex.Unlock()
	return open
}

func (c *cancelCtx) disown(child *cancelCtx) {
	c.mutex.Lock()
	if c.err == nil { // Otherwise cancel has taken the list.
		if child.previous == nil {
			c.firstChild = child.next
		} else {
			child.previous.next = child.next
		}
		if child.next == nil {
			c.lastChild = child.previous
		} else {
			child.next.previous = child.previous
		}
		child.previous, child.next = nil, nil
	}
	c.mutex.Unlock()
}

// onCancel runs cleanup when c stops, or now if it has.
func (c *cancelCtx) onCancel(cleanup func()) {
	c.mutex.Lock()
	stopped := c.err != nil
	if !stopped {
		c.cleanups = append(c.cleanups, cleanup)
	}
	c.mutex.Unlock()
	if stopped {
		cleanup()
	}
}

// cancel stops c and its descendants. It keeps c locked meanwhile, so that whoever sees c's Err
// finds them stopped too.
func (c *cancelCtx) cancel(err, cause error) {
	if err == nil {
		panic("context: internal error: missing cancel error")
	}
	if cause == nil {
		cause = err
	}
	for _, cleanup := range c.stopTree(err, cause, nil) {
		cleanup()
	}
}

// stopTree adds the cleanups that fall due to those given. They must run with no lock held.
func (c *cancelCtx) stopTree(err, cause error, due []func()) []func() {
	c.mutex.Lock()
	if c.err == nil {
		c.err, c.cause = err, cause
		close(c.done)
		due = append(due, c.cleanups...)
		for child := c.firstChild; child != nil; {
			due = child.stopTree(err, cause, due)
			child, child.previous, child.next = child.next, nil, nil
		}
		c.cleanups, c.firstChild, c.lastChild = nil, nil, nil
	}
	c.mutex.Unlock()
	return due
}

func (c *cancelCtx) Done() <-chan struct{} { return c.done }
func (c *cancelCtx) String() string        { return describe(c.Context) + ".WithCancel" }

func (c *cancelCtx) Err() error {
	c.mutex.Lock()
	err := c.err
	c.mutex.Unlock()
	return err
}

func (c *cancelCtx) Value(key any) any {
	if key == (nearestCancelKey{}) {
		return c
	}
	return c.Context.Value(key)
}

// WithCancel returns a context that stops when cancel is called or parent stops.
func WithCancel(parent Context) (ctx Context, cancel CancelFunc) {
	c := newCancelCtx(parent)
	return c, func() { c.cancel(Canceled, nil) }
}

// WithCancelCause is WithCancel with a cancel function that takes a reason.
func WithCancelCause(parent Context) (ctx Context, cancel CancelCauseFunc) {
	c := newCancelCtx(parent)
	return c, func(cause error) { c.cancel(Canceled, cause) }
}

// Cause returns the reason for which c stopped, which is its Err if none was given.
func Cause(c Context) error {
	err := c.Err()
	if node, ok := c.Value(nearestCancelKey{}).(*cancelCtx); ok && err != nil {
		node.mutex.Lock()
		defer node.mutex.Unlock()
		if node.cause != nil {
			return node.cause
		}
	}
	return err
}

// AfterFunc runs f in a goroutine of its own once ctx stops. Calling stop prevents that, and
// reports whether it came in time.
func AfterFunc(ctx Context, f func()) (stop func() bool) {
	var decision sync.Once
	c := newCancelCtx(ctx)
	c.onCancel(func() { decision.Do(func() { go f() }) })
	return func() (prevented bool) {
		decision.Do(func() { prevented = true })
		if prevented {
			c.cancel(Canceled, nil)
		}
		return prevented
	}
}

type timerCtx struct {
	cancelCtx
	deadline time.Time
}

func (c *timerCtx) Deadline() (time.Time, bool) { return c.deadline, true }

func (c *timerCtx) String() string {
	return describe(c.Context) + ".WithDeadline(" + c.deadline.String() + " [" + time.Until(c.deadline).String() + "])"
}

// WithDeadline is WithCancel for a context that also stops at d.
func WithDeadline(parent Context, d time.Time) (Context, CancelFunc) {
	return WithDeadlineCause(parent, d, nil)
}

// WithDeadlineCause is WithDeadline with a reason for Cause to give if time runs out.
func WithDeadlineCause(parent Context, d time.Time, cause error) (Context, CancelFunc) {
	if inherited, ok := required(parent).Deadline(); ok && inherited.Before(d) {
		return WithCancel(parent)
	}
	c := &timerCtx{deadline: d}
	c.start(parent)
	expire := func() { c.cancel(DeadlineExceeded, cause) }
	if left := time.Until(d); left > 0 {
		timer := time.AfterFunc(left, expire)
		c.onCancel(func() { timer.Stop() })
	} else {
		expire()
	}
	return c, func() { c.cancel(Canceled, nil) }
}

// WithTimeout is WithDeadline for a deadline measured from now.
func WithTimeout(parent Context, timeout time.Duration) (Context, CancelFunc) {
	return WithDeadlineCause(parent, time.Now().Add(timeout), nil)
}

// WithTimeoutCause is WithDeadlineCause for a deadline measured from now.
func WithTimeoutCause(parent Context, timeout time.Duration, cause error) (Context, CancelFunc) {
	return WithDeadlineCause(parent, time.Now().Add(timeout), cause)
}
