package atomic

// A Value holds any value atomically. All that it ever holds must have the same type.
type Value struct {
	box Pointer[any] // An interface is two words, so each one stored gets a box that never changes.
}

func sameType(a, b any) bool

// Load returns the value, which is nil before the first Store.
func (v *Value) Load() (val any) {
	if box := v.box.Load(); box != nil {
		return *box
	}
	return nil
}

// Store sets the value, which must not be nil.
func (v *Value) Store(val any) { v.replace("store", val) }

// Swap sets the value and returns the previous one.
func (v *Value) Swap(new any) (old any) { return v.replace("swap", new) }

// CompareAndSwap sets the value to new if it equals old, and reports whether it did.
func (v *Value) CompareAndSwap(old, new any) (swapped bool) {
	if old != nil && new != nil && !sameType(old, new) {
		panic("sync/atomic: compare and swap of inconsistently typed values")
	}
	for {
		box, current := v.loadBefore("compare and swap", new)
		if current != old {
			return false
		}
		if v.box.CompareAndSwap(box, &new) {
			return true
		}
	}
}

func (v *Value) replace(operation string, new any) any {
	for {
		if box, old := v.loadBefore(operation, new); v.box.CompareAndSwap(box, &new) {
			return old
		}
	}
}

// loadBefore returns the present box and its content, having checked that new may replace it.
func (v *Value) loadBefore(operation string, new any) (*any, any) {
	if new == nil {
		panic("sync/atomic: " + operation + " of nil value into Value")
	}
	box := v.box.Load()
	if box == nil {
		return nil, nil
	}
	if !sameType(*box, new) {
		panic("sync/atomic: " + operation + " of inconsistently typed value into Value")
	}
	return box, *box
}
