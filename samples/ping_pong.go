// Channels: a send on an unbuffered channel goes straight to the waiting receiver.
//
// Two players share one table. Whoever holds the ball is the only one who may touch it, so it
// needs no lock.
package main

import (
	"fmt"
	"strings"
)

type ball struct{ hits int }

func play(name string, side int, table chan *ball, missed chan<- string) {
	for b := range table {
		if b.hits == 8 {
			missed <- name
			return
		}
		b.hits++
		fmt.Printf("%s%s %d\n", strings.Repeat(" ", side), name, b.hits)
		table <- b
	}
}

func main() {
	table, missed := make(chan *ball), make(chan string)
	go play("ping", 0, table, missed)
	table <- &ball{} // Ping serves, as pong has not arrived yet.
	go play("pong", 20, table, missed)
	fmt.Println(<-missed, "misses")
	close(table)
}
