// A server is stopped while a request may still be on its way. Every access holds the lock, so there
// is no race, and it panics only under some schedules.
package main

import (
	"fmt"
	"sync"
)

type connection struct{ name string }

type server struct {
	mu   sync.Mutex
	conn *connection
}

func (s *server) isUp() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.conn != nil
}

func (s *server) handle(request int) {
	if !s.isUp() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Println("request", request, "on", s.conn.name) // use
}

func (s *server) stop(reason string, attempt int) {
	s.mu.Lock()
	old := s.conn
	s.conn = nil // cause
	s.mu.Unlock()
	fmt.Println("closed", old.name, reason, attempt)
}

func main() {
	s := &server{conn: &connection{"db"}}
	fmt.Println("starting")
	done := make(chan bool)
	go func() {
		s.stop("idle", 3)
		done <- true
	}()
	s.handle(7)
	<-done
}
