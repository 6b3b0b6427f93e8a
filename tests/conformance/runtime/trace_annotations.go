// Tasks, regions and log messages do no harm while no trace is being written.
package main

import (
	"context"
	"fmt"
	"runtime/trace"
)

func main() {
	ctx, task := trace.NewTask(context.Background(), "order")
	defer task.End()
	defer trace.StartRegion(ctx, "outer").End()
	trace.WithRegion(ctx, "inner", func() {
		trace.Log(ctx, "step", "one")
		trace.Logf(ctx, "step", "%d", 2)
		fmt.Println("enabled:", trace.IsEnabled())
	})
	trace.Stop()
}
