package sync

// A Map is a map[any]any that many goroutines may use at once. Its zero value is empty.
type Map struct {
	mutex   RWMutex // Unlocked by defer, since an unhashable key panics.
	entries map[any]any
}

// Load returns the value under key, and whether there is one.
func (m *Map) Load(key any) (value any, ok bool) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	value, ok = m.entries[key]
	return value, ok
}

// Store puts value under key.
func (m *Map) Store(key, value any) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.put(key, value)
}

func (m *Map) put(key, value any) {
	if m.entries == nil {
		m.entries = map[any]any{}
	}
	m.entries[key] = value
}

// Swap puts value under key and returns what was there.
func (m *Map) Swap(key, value any) (previous any, loaded bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	previous, loaded = m.entries[key]
	m.put(key, value)
	return previous, loaded
}

// LoadOrStore returns the value under key, first putting value there if there is none.
func (m *Map) LoadOrStore(key, value any) (actual any, loaded bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if actual, loaded = m.entries[key]; loaded {
		return actual, true
	}
	m.put(key, value)
	return value, false
}

// LoadAndDelete removes key and returns what was under it.
func (m *Map) LoadAndDelete(key any) (value any, loaded bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	value, loaded = m.entries[key]
	delete(m.entries, key)
	return value, loaded
}

// Delete removes key.
func (m *Map) Delete(key any) { m.LoadAndDelete(key) }

// Clear removes everything.
func (m *Map) Clear() {
	m.mutex.Lock()
	m.entries = nil
	m.mutex.Unlock()
}

// CompareAndSwap puts new under key if old is there, and reports whether it did.
func (m *Map) CompareAndSwap(key, old, new any) (swapped bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if swapped = m.holds(key, old); swapped {
		m.entries[key] = new
	}
	return swapped
}

// CompareAndDelete removes key if old is under it, and reports whether it did.
func (m *Map) CompareAndDelete(key, old any) (deleted bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if deleted = m.holds(key, old); deleted {
		delete(m.entries, key)
	}
	return deleted
}

func (m *Map) holds(key, value any) bool {
	current, ok := m.entries[key]
	return ok && current == value
}

// Range calls f for each entry until it returns false. f may use the map.
func (m *Map) Range(f func(key, value any) bool) {
	m.mutex.RLock()
	keys := make([]any, 0, len(m.entries))
	for key := range m.entries {
		keys = append(keys, key)
	}
	m.mutex.RUnlock()
	for _, key := range keys {
		if value, ok := m.Load(key); ok && !f(key, value) {
			return
		}
	}
}
