package sync

// A Pool keeps spare objects for reuse. It may drop any of them, and drops those that lie unused
// through two collections.
type Pool struct {
	// A pool promises nothing, so a goroutine that finds it busy goes without and never waits.
	mutex      Mutex
	first      any // Handed out before the rest.
	fresh      []any
	stale      []any  // Put before the latest collection.
	collection uint64 // The number of collections when the pool was last used.

	// New, if set, makes an object when the pool has none.
	New func() any
}

func collections() uint64

// Put offers x to the pool.
func (p *Pool) Put(x any) {
	if x == nil || !p.mutex.TryLock() {
		return
	}
	if now := collections(); now != p.collection {
		p.age(now)
	}
	if p.first == nil {
		p.first = x
	} else {
		p.fresh = append(p.fresh, x)
	}
	p.mutex.Unlock()
}

// Get takes an object out of the pool. Failing that it returns New(), or nil without New.
func (p *Pool) Get() (x any) {
	if p.mutex.TryLock() {
		if now := collections(); now != p.collection {
			p.age(now)
		}
		if p.first != nil {
			x, p.first = p.first, nil
		} else if len(p.fresh) > 0 {
			x = pop(&p.fresh)
		} else if len(p.stale) > 0 {
			x = pop(&p.stale)
		}
		p.mutex.Unlock()
	}
	if x == nil && p.New != nil {
		return p.New()
	}
	return x
}

func (p *Pool) age(now uint64) {
	p.stale = nil
	if now == p.collection+1 {
		if p.stale = p.fresh; p.first != nil {
			p.stale = append(p.stale, p.first)
		}
	}
	p.first, p.fresh, p.collection = nil, nil, now
}

func pop(stack *[]any) any {
	items := *stack
	top := len(items) - 1
	x := items[top]
	items[top] = nil
	*stack = items[:top]
	return x
}
