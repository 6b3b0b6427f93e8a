// Cancellation, causes, deadlines and values flow down a tree of contexts.
package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

type key string

func main() {
	root, cancel := context.WithCancelCause(context.WithValue(context.Background(), key("user"), "ada"))
	child, stop := context.WithTimeout(root, time.Hour)
	defer stop()
	detached := context.WithoutCancel(root)
	fmt.Println(root, context.TODO(), detached, child.Value(key("user")), child.Value("user"), child.Err())

	ran := make(chan string)
	context.AfterFunc(child, func() { ran <- "after" })
	withdraw := context.AfterFunc(child, func() { ran <- "withdrawn" })
	fmt.Println(withdraw(), withdraw())

	cancel(errors.New("shutting down"))
	cancel(errors.New("too late"))
	fmt.Println(<-ran, child.Err(), context.Cause(child), detached.Err(), detached.Done() == nil)

	short, stop := context.WithTimeoutCause(detached, time.Millisecond, errors.New("slow"))
	defer stop()
	long, stop := context.WithTimeout(short, time.Hour)
	defer stop()
	<-long.Done()
	first, _ := short.Deadline()
	second, _ := long.Deadline()
	fmt.Println(long.Err(), context.Cause(long), first.Equal(second))
}
