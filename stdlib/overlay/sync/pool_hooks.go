package sync

//minigo:atomic Load runtime_LoadAcquintptr
//minigo:atomic Store runtime_StoreReluintptr

// No Go code can run while the world is stopped, so the collector ages the pools itself.
func runtime_registerPoolCleanup(func()) { agePoolsOnCollection(&allPools, &oldPools) }

//minigo:rename Pool.Put put
//minigo:rename Pool.Get get
//minigo:additions

func agePoolsOnCollection(current, old *[]*Pool)

//minigo:seeded isSeeded
func isSeeded() bool

// calledByLibrary is about the caller of the function that asks.
func calledByLibrary() bool

// These two tell the race detector that all before a Put of x comes before the Get that returns it.
func handOver(x any)
func takeOver(x any)

// Put offers x for a later Get. The pool may drop it at any time.
func (p *Pool) Put(x any) {
	if isSeeded() {
		// The library's own pools would order goroutines that merely both print or parse, and so
		// hide their races.
		if calledByLibrary() {
			return
		}
		handOver(x)
	}
	p.put(x)
}

// Get takes any one value out of the pool. If there is none it returns what New does, or nil.
func (p *Pool) Get() any {
	if !isSeeded() {
		return p.get()
	}
	if calledByLibrary() && p.New != nil {
		return p.New()
	}
	x := p.get()
	takeOver(x)
	return x
}
