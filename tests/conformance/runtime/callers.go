// Caller and Callers see inlined calls, deferred calls and panics, and no wrappers.
package main

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
)

func show() {
	pcs := make([]uintptr, 20)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "main.") {
			fmt.Print(frame.Function, ":", frame.Line, " ")
		} else {
			fmt.Print(frame.Function, " ")
		}
	}
	fmt.Println()
}

func small()  { show() }
func middle() { small() }

type Inner struct{}
type Outer struct{ Inner }

func (Inner) Show() { show() }

func deferring() {
	defer show()
	small()
}

func panicking() {
	defer func() { recover(); show() }()
	panic("here")
}

func where(skip int) string {
	pc, file, line, ok := runtime.Caller(skip)
	if !ok {
		return "nowhere"
	}
	return fmt.Sprint(runtime.FuncForPC(pc).Name(), " ", filepath.Base(file), ":", line)
}

func main() {
	middle()
	var shower interface{ Show() } = &Outer{}
	shower.Show()
	deferring()
	panicking()
	fmt.Println(where(0), where(1), where(100))
	fmt.Println(runtime.FuncForPC(reflect.ValueOf(where).Pointer()).Name(), runtime.FuncForPC(1) == nil)

	done := make(chan bool)
	go func() { show(); close(done) }()
	<-done
}
