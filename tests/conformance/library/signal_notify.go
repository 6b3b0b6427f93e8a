// Signals that the program sends to itself are caught, ignored or harmless.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

func raise(number syscall.Signal) { syscall.Kill(os.Getpid(), number) }

func main() {
	raise(syscall.SIGUSR2)

	first, second := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(first, syscall.SIGUSR1, syscall.SIGHUP)
	signal.Notify(second, syscall.SIGHUP)
	raise(syscall.SIGUSR1)
	fmt.Println(<-first)
	raise(syscall.SIGHUP)
	fmt.Println(<-first, <-second)

	signal.Stop(first)
	raise(syscall.SIGHUP)
	fmt.Println(<-second, len(first))

	signal.Ignore(syscall.SIGHUP)
	raise(syscall.SIGHUP)
	fmt.Println(signal.Ignored(syscall.SIGHUP), signal.Ignored(syscall.SIGTERM), len(second))

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	raise(syscall.SIGTERM)
	<-ctx.Done()
	fmt.Println(ctx, ctx.Err(), context.Cause(ctx), errors.Is(context.Cause(ctx), context.Canceled))
}
