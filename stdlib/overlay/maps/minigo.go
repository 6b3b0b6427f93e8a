package maps

//minigo:omit clone

// Clone returns a new map with the same keys and values as m, or nil if m is nil.
func Clone[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil {
		return nil
	}
	twin := make(M, len(m))
	Copy(twin, m)
	return twin
}
