// Package context carries cancellation, deadlines and request values down a tree of calls.
package context

import (
	"errors"
	"time"
)

// A Context tells work when to stop. Done is closed, and Err turns non-nil, once it should.
// Its methods may be called from any goroutine.
type Context interface {
	Deadline() (deadline time.Time, ok bool)
	Done() <-chan struct{}
	Err() error
	Value(key any) any
}

var (
	// Canceled is the Err of a context that was told to stop.
	Canceled error = errors.New("context canceled")
	// DeadlineExceeded is the Err of a context that ran out of time.
	DeadlineExceeded error = deadlineExceededError{}
)

type deadlineExceededError struct{}

func (deadlineExceededError) Error() string   { return "context deadline exceeded" }
func (deadlineExceededError) Timeout() bool   { return true }
func (deadlineExceededError) Temporary() bool { return true }

// endless supplies the methods of a context that never stops.
type endless struct{}

func (endless) Deadline() (time.Time, bool) { return time.Time{}, false }
func (endless) Done() <-chan struct{}       { return nil }
func (endless) Err() error                  { return nil }
func (endless) Value(any) any               { return nil }

type backgroundCtx struct{ endless }

func (backgroundCtx) String() string { return "context.Background" }

type todoCtx struct{ endless }

func (todoCtx) String() string { return "context.TODO" }

// Background returns the root context, which never stops and holds no values.
func Background() Context { return backgroundCtx{} }

// TODO returns a root context that marks a place where the right one is still to be chosen.
func TODO() Context { return todoCtx{} }

// WithoutCancel returns a context with parent's values that does not stop when parent does.
func WithoutCancel(parent Context) Context { return withoutCancelCtx{parent: required(parent)} }

type withoutCancelCtx struct {
	endless
	parent Context
}

func (c withoutCancelCtx) String() string { return describe(c.parent) + ".WithoutCancel" }

func (c withoutCancelCtx) Value(key any) any {
	if key == (nearestCancelKey{}) {
		return nil
	}
	return c.parent.Value(key)
}

// WithValue returns a context whose Value gives val for key, which must be comparable.
func WithValue(parent Context, key, val any) Context {
	required(parent)
	if key == nil {
		panic("nil key")
	}
	if !isComparable(key) {
		panic("key is not comparable")
	}
	return &valueCtx{parent, key, val}
}

type valueCtx struct {
	Context
	key, value any
}

func (c *valueCtx) Value(key any) any {
	if key == c.key {
		return c.value
	}
	return c.Context.Value(key)
}

func (c *valueCtx) String() string {
	return describe(c.Context) + ".WithValue(" + describe(c.key) + ", " + describe(c.value) + ")"
}

func required(parent Context) Context {
	if parent == nil {
		panic("cannot create context from nil parent")
	}
	return parent
}

func describe(x any) string {
	switch x := x.(type) {
	case nil:
		return "<nil>"
	case string:
		return x
	case interface{ String() string }:
		return x.String()
	}
	return typeName(x)
}

func typeName(x any) string
func isComparable(x any) bool
