package runtime

import "unsafe"

//minigo:instruction KeepAlive KeepAlive

// SetFinalizer arranges a call of finalizer(obj), on a goroutine of the runtime, once nothing else
// reaches the object that obj points to. The call revives the object. A nil finalizer cancels.
func SetFinalizer(obj any, finalizer any)

// KeepAlive keeps x reachable until this call.
func KeepAlive(x any)

// A Cleanup is a call that AddCleanup has arranged.
type Cleanup struct{ handle uint64 }

// AddCleanup arranges a call of cleanup(arg) once nothing reaches the object that ptr points into.
// An object may have several.
func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	if ptr == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	if same, ok := any(arg).(*T); ok && same == ptr {
		panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
	}
	return Cleanup{addCleanup(unsafe.Pointer(ptr), func(any) { cleanup(arg) })}
}

// Stop cancels the call, unless it is already due.
func (c Cleanup) Stop() { removeCleanup(c.handle) }

func addCleanup(object unsafe.Pointer, cleanup any) uint64
func removeCleanup(handle uint64)

// A Pinner keeps objects alive. They never move in minigo anyway.
type Pinner struct{ pinned []any }

// Pin keeps the object that pointer points to until Unpin.
func (p *Pinner) Pin(pointer any) { p.pinned = append(p.pinned, pointer) }

// Unpin releases all that p has pinned.
func (p *Pinner) Unpin() { p.pinned = nil }

// nextFinalizer gives a due finalizer as one of two functions, by the kind of its parameter. All
// pointers are passed alike, as are all interfaces, and results need no room of the caller's.
func nextFinalizer() (ofPointer func(unsafe.Pointer), pointer unsafe.Pointer, ofAny func(any), value any)

func hasPendingFinalizers() bool

// awaitCleanups reports whether all that are due have run within so many nanoseconds. The tests of
// packages unique and sync link to it.
//
//go:linkname awaitCleanups unique.runtime_blockUntilEmptyCleanupQueue
func awaitCleanups(timeout int64) bool {
	for start := nanotime(); hasPendingFinalizers(); Gosched() {
		if nanotime()-start >= timeout {
			return false
		}
	}
	return true
}

//go:linkname awaitCleanupsForSync sync_test.runtime_blockUntilEmptyCleanupQueue
func awaitCleanupsForSync(timeout int64) bool { return awaitCleanups(timeout) }

func runFinalizers() {
	for {
		ofPointer, pointer, ofAny, value := nextFinalizer()
		switch {
		case ofPointer != nil:
			ofPointer(pointer)
		case ofAny != nil:
			ofAny(value)
		default:
			return
		}
	}
}
