// Package ring is a circular list.
package ring

// A Ring is one element of a circle, and stands for the whole circle. Nil is the empty ring, and
// the zero Ring has one element.
type Ring struct {
	after, before *Ring // Nil in an element that was never linked.

	// Value is what the element holds.
	Value any
}

// New returns a ring of n elements.
func New(n int) *Ring {
	if n < 1 {
		return nil
	}
	elements := make([]Ring, n)
	for i := range elements {
		join(&elements[i], &elements[(i+1)%n])
	}
	return &elements[0]
}

func join(left, right *Ring) { left.after, right.before = right, left }

// Next returns the element after r.
func (r *Ring) Next() *Ring {
	if r.after != nil {
		return r.after
	}
	return r
}

// Prev returns the element before r.
func (r *Ring) Prev() *Ring {
	if r.before != nil {
		return r.before
	}
	return r
}

// Move returns the element n steps after r, or before it if n is negative.
func (r *Ring) Move(n int) *Ring {
	for range n {
		r = r.Next()
	}
	for range -n {
		r = r.Prev()
	}
	return r
}

// Link makes s follow r, and returns the element that followed r before. Two rings become one.
// Within one ring, the elements between r and s drop out into a ring of their own.
func (r *Ring) Link(s *Ring) *Ring {
	displaced := r.Next()
	if s != nil {
		join(s.Prev(), displaced)
		join(r, s)
	}
	return displaced
}

// Unlink removes the n % r.Len() elements after r, and returns them as a ring.
func (r *Ring) Unlink(n int) (removed *Ring) {
	if n > 0 {
		removed = r.Link(r.Move(n).Next())
	}
	return removed
}

// Len counts the elements.
func (r *Ring) Len() (length int) {
	r.Do(func(any) { length++ })
	return length
}

// Do calls f with the value of each element, starting at r.
func (r *Ring) Do(f func(any)) {
	for element := r; element != nil; {
		f(element.Value)
		if element = element.Next(); element == r {
			return
		}
	}
}
