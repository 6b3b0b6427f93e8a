// An object can be collected after its last use, though its variable is still in scope.
package main

import (
	"fmt"
	"runtime"
	"time"
)

type Node struct {
	next    *Node
	payload [64]int
}

func watch(node *Node) chan bool {
	gone := make(chan bool, 1)
	runtime.SetFinalizer(node, func(*Node) { gone <- true })
	return gone
}

func main() {
	head := &Node{next: &Node{}}
	headGone, nextGone := watch(head), watch(head.next)
	node := head.next

	for len(headGone) == 0 {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	runtime.GC()
	runtime.GC()
	fmt.Println("head is gone; next is gone:", len(nextGone) == 1, node.payload[0])
	runtime.KeepAlive(node)

	for len(nextGone) == 0 {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	fmt.Println("both are gone")
}
