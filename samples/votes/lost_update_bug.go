// An HTTP service that loses an update, though it has no data race.
//
// Every access to the counts holds the lock, so the race detector has nothing to say. But the
// handler lets go of the lock between reading a count and writing it back, and a second vote that
// arrives just then is overwritten. docs/schedules.md shows how `minigo explore` finds that moment.
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
)

type poll struct {
	mu    sync.Mutex
	votes map[string]int
}

func (p *poll) count(choice string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.votes[choice]
}

func (p *poll) setCount(choice string, votes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.votes[choice] = votes
}

// The fix is to read and write under one hold of the lock.
func (p *poll) handleVote(w http.ResponseWriter, r *http.Request) {
	choice := r.PathValue("choice")
	p.setCount(choice, p.count(choice)+1)
	io.WriteString(w, "thank you\n")
}

func vote(url string) {
	response, err := http.Post(url, "text/plain", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	io.Copy(io.Discard, response.Body)
}

func main() {
	lunch := &poll{votes: map[string]int{}}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /votes/{choice}", lunch.handleVote)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Handler: routes}
	defer server.Close()
	go server.Serve(listener)

	const voters = 2
	var group sync.WaitGroup
	for range voters {
		group.Go(func() { vote("http://" + listener.Addr().String() + "/votes/soup") })
	}
	group.Wait()

	if counted := lunch.count("soup"); counted != voters {
		panic(fmt.Sprintf("%d votes were cast, and %d counted", voters, counted))
	}
	fmt.Println("every vote was counted")
}
