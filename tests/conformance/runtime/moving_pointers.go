// The only pointer to each token moves from place to place while the collector marks. Each move
// erases the pointer where it was, so a missing write barrier loses the token.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"weak"
)

type token struct {
	number int
	text   *[]byte
}

// A place holds tokens, and gives each of them back once.
type place interface {
	put(*token)
	take() *token
}

type link struct {
	token *token
	next  *link
}
type list struct{ first *link }

func (l *list) put(t *token) { l.first = &link{t, l.first} }
func (l *list) take() *token {
	t := l.first.token
	l.first.token, l.first = nil, l.first.next
	return t
}

type elements struct {
	byNumber    map[int]*token
	first, next int
}

func (e *elements) put(t *token) { e.byNumber[e.next] = t; e.next++ }
func (e *elements) take() *token {
	t := e.byNumber[e.first]
	delete(e.byNumber, e.first)
	e.first++
	return t
}

type keys map[*token]bool

func (k keys) put(t *token) { k[t] = true }
func (k keys) take() *token {
	var all []*token
	for t := range k {
		all = append(all, t)
	}
	clear(k)
	for _, t := range all[1:] {
		k[t] = true
	}
	return all[0]
}

type channel chan *token

func (c channel) put(t *token) { c <- t }
func (c channel) take() *token { return <-c }

type slice struct{ tokens []*token }

func (s *slice) put(t *token) { s.tokens = append(s.tokens, t) }
func (s *slice) take() *token {
	t := s.tokens[0]
	s.tokens = slices.Delete(s.tokens, 0, 1)
	return t
}

type wide struct {
	padding [6]int
	held    any
}
type structs struct{ all []wide }

func (s *structs) put(t *token) { s.all = append(s.all, wide{held: t}) }
func (s *structs) take() *token {
	last := len(s.all) - 1
	t := s.all[0].held.(*token)
	s.all[0] = s.all[last]
	s.all[last] = wide{}
	s.all = s.all[:last]
	return t
}

type atomics struct {
	cells [tokensInEach + 1]atomic.Pointer[token]
	count int
}

func (a *atomics) put(t *token) { a.cells[a.count].Store(t); a.count++ }
func (a *atomics) take() *token { a.count--; return a.cells[0].Swap(a.cells[a.count].Swap(nil)) }

type reflected struct {
	boxes       map[int]*wide
	first, next int
}

func (r *reflected) put(t *token) {
	reflect.ValueOf(r.boxes).SetMapIndex(reflect.ValueOf(r.next), reflect.ValueOf(&wide{held: t}))
	r.next++
}
func (r *reflected) take() *token {
	boxes, key := reflect.ValueOf(r.boxes), reflect.ValueOf(r.first)
	box := boxes.MapIndex(key).Elem()
	t := box.Interface().(wide).held.(*token)
	box.SetZero()
	boxes.SetMapIndex(key, reflect.Value{})
	r.first++
	return t
}

// Each token waits on the stack of a parked goroutine.
type senders chan *token

func (s senders) put(t *token) { go func() { s <- t }() }
func (s senders) take() *token { return <-s }

// Each token passes through a timer that nothing else refers to.
type timers chan *token

func (c timers) put(t *token) { time.AfterFunc(time.Microsecond, func() { c <- t }) }
func (c timers) take() *token { return <-c }

const workers, tokensInEach, moves = 3, 20, 200

func shuffle(seed int) (sum int) {
	places := []place{
		&list{}, &elements{byNumber: map[int]*token{}}, keys{}, make(channel, tokensInEach+1), &slice{},
		&structs{}, &atomics{}, &reflected{boxes: map[int]*wide{}}, make(senders), make(timers),
	}
	for i := range len(places) * tokensInEach {
		text := []byte{byte(i)}
		places[i%len(places)].put(&token{i, &text})
	}
	var revived []*token
	forgotten := weak.Make(&token{})
	for range moves {
		seed = (seed*1103515245 + 12345) % (1 << 31)
		from, to := places[seed>>8%len(places)], places[seed>>16%len(places)]
		first, second := from.take(), to.take()
		if int((*first.text)[0]) != first.number {
			panic("a token was overwritten")
		}
		from.put(second)
		to.put(first)
		sum += first.number - int((*first.text)[0]) + 1
		if seed>>4%8 == 0 {
			revived = append(revived, forgotten.Value())
			forgotten = weak.Make(&token{})
		}
	}
	runtime.KeepAlive(revived)
	return sum
}

func main() {
	var group sync.WaitGroup
	var total atomic.Int64
	for seed := range workers {
		group.Go(func() { total.Add(int64(shuffle(seed))) })
	}
	group.Go(runtime.GC)
	group.Wait()
	fmt.Println(total.Load(), "moves")
}
