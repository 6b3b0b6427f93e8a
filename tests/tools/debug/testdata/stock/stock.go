package stock

import "sync/atomic"

type Shelf struct{ items atomic.Int64 }

// Take checks and then acts, so two callers can both get the last item.
func (s *Shelf) Take(buyer string) {
	if s.items.Load() > 0 {
		s.items.Add(-1) // take
	}
}
