// Package list is a doubly linked list.
package list

// An Element is one link of a List.
type Element struct {
	after, before *Element // Nil at the ends of the list.
	owner         *List    // Nil once removed.

	// Value is what the element holds.
	Value any
}

// Next returns the element after e, or nil.
func (e *Element) Next() *Element { return e.after }

// Prev returns the element before e, or nil.
func (e *Element) Prev() *Element { return e.before }

// A List is a chain of elements. The zero List is empty. Methods that are given an element of
// another list change nothing.
type List struct {
	first, last *Element
	length      int
}

// New returns an empty list.
func New() *List { return &List{} }

// Init empties l and returns it.
func (l *List) Init() *List {
	*l = List{}
	return l
}

// Len returns the number of elements.
func (l *List) Len() int { return l.length }

// Front returns the first element, or nil.
func (l *List) Front() *Element { return l.first }

// Back returns the last element, or nil.
func (l *List) Back() *Element { return l.last }

// join makes neighbours of two elements. Nil stands for an end of the list.
func (l *List) join(left, right *Element) {
	if left == nil {
		l.first = right
	} else {
		left.after = right
	}
	if right == nil {
		l.last = left
	} else {
		right.before = left
	}
}

func (l *List) addBetween(left, right *Element, value any) *Element {
	added := &Element{owner: l, Value: value}
	l.join(left, added)
	l.join(added, right)
	l.length++
	return added
}

func (l *List) moveBetween(left, right, e *Element) {
	if e.owner == l && e != left && e != right {
		l.join(e.before, e.after)
		l.join(left, e)
		l.join(e, right)
	}
}

// PushFront adds v at the front, and returns its element.
func (l *List) PushFront(v any) *Element { return l.addBetween(nil, l.first, v) }

// PushBack adds v at the back, and returns its element.
func (l *List) PushBack(v any) *Element { return l.addBetween(l.last, nil, v) }

// InsertBefore adds v just before mark, and returns its element.
func (l *List) InsertBefore(v any, mark *Element) (added *Element) {
	if mark.owner == l {
		added = l.addBetween(mark.before, mark, v)
	}
	return added
}

// InsertAfter adds v just after mark, and returns its element.
func (l *List) InsertAfter(v any, mark *Element) (added *Element) {
	if mark.owner == l {
		added = l.addBetween(mark, mark.after, v)
	}
	return added
}

// Remove takes e out of the list, and returns its value.
func (l *List) Remove(e *Element) any {
	if e.owner == l {
		l.join(e.before, e.after)
		l.length--
		*e = Element{Value: e.Value}
	}
	return e.Value
}

// MoveToFront makes e the first element.
func (l *List) MoveToFront(e *Element) { l.moveBetween(nil, l.first, e) }

// MoveToBack makes e the last element.
func (l *List) MoveToBack(e *Element) { l.moveBetween(l.last, nil, e) }

// MoveBefore puts e just before mark.
func (l *List) MoveBefore(e, mark *Element) {
	if mark.owner == l {
		l.moveBetween(mark.before, mark, e)
	}
}

// MoveAfter puts e just after mark.
func (l *List) MoveAfter(e, mark *Element) {
	if mark.owner == l {
		l.moveBetween(mark, mark.after, e)
	}
}

// PushBackList adds the values of other, which may be l itself, at the back.
func (l *List) PushBackList(other *List) {
	source := other.first
	for range other.length {
		l.PushBack(source.Value)
		source = source.after
	}
}

// PushFrontList adds the values of other, which may be l itself, at the front.
func (l *List) PushFrontList(other *List) {
	source := other.last
	for range other.length {
		l.PushFront(source.Value)
		source = source.before
	}
}
