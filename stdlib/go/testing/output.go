package testing

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"unicode"
)

const indent = "    "

var console struct {
	sync.Mutex
	out     *os.File // Standard output, even while an example has replaced os.Stdout.
	speaker string   // The test that the last line was about.
}

// show prints text about a test. With introduce, it first names the test if another spoke last.
func show(speaker, text string, introduce bool) {
	console.Lock()
	defer console.Unlock()
	if introduce && console.speaker != "" && console.speaker != speaker {
		text = "=== NAME  " + speaker + "\n" + text
	}
	console.speaker = speaker
	if console.out == nil {
		console.out = os.Stdout
	}
	console.out.WriteString(text)
}

// announce prints a line such as "=== RUN   TestX", under -v.
func (n *node) announce(event string) {
	if n.verbose {
		show(n.name, fmt.Sprintf("=== %-5s %s\n", event, n.name), false)
	}
}

func callStack() []uintptr {
	stack := make([]uintptr, 50)
	return stack[:runtime.Callers(2, stack)]
}

// Helper marks its caller as a helper, so that notes give the line that called it instead.
func (n *node) Helper() {
	var caller [1]uintptr
	runtime.Callers(2, caller[:])
	frame, _ := runtime.CallersFrames(caller[:]).Next()
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.helpers == nil {
		n.helpers = map[string]bool{}
	}
	n.helpers[frame.Function] = true
}

func (n *node) isHelper(function string) bool {
	for ; n != nil; n = n.parent {
		n.mu.Lock()
		found := n.helpers[function]
		n.mu.Unlock()
		if found {
			return true
		}
	}
	return false
}

// callSite finds the innermost line outside this package and the helpers. If this goroutine has
// none, the search goes on in the stacks that started it.
func (n *node) callSite() runtime.Frame {
	var outermost runtime.Frame
	for stack, starter := callStack(), n; starter != nil; starter = starter.parent {
		frames := runtime.CallersFrames(stack)
		for more := len(stack) != 0; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			switch owner, _, _ := strings.Cut(frame.Function, "."); {
			case owner == "testing" || owner == "runtime" || owner == "reflect":
			case n.isHelper(frame.Function):
				outermost = frame
			default:
				return frame
			}
		}
		starter.mu.Lock()
		stack = starter.origin
		starter.mu.Unlock()
	}
	return outermost
}

func (n *node) log(text string) {
	site := n.callSite()
	file := site.File[strings.LastIndexByte(site.File, '/')+1:]
	text = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+indent)
	n.endLine()
	n.write(fmt.Appendf(nil, "%s:%d: %s\n", file, site.Line, text))
}

// write indents each whole line, and keeps it or prints it. A test that is over passes the text
// to the nearest one above it that is not, or drops it.
func (n *node) write(text []byte) {
	writer := n
	for writer.parent != nil && writer.get(&writer.reported) {
		if writer = writer.parent; writer.parent == nil {
			return
		}
	}
	writer.mu.Lock()
	defer writer.mu.Unlock()
	pending := append(writer.partialLine, text...)
	end := bytes.LastIndexByte(pending, '\n') + 1
	writer.partialLine = pending[end:]
	if lines := appendIndented(nil, pending[:end]); !writer.verbose {
		writer.output = append(writer.output, lines...)
	} else if end != 0 {
		show(writer.name, string(lines), true)
	}
}

func appendIndented(to, lines []byte) []byte {
	for line := range bytes.Lines(lines) {
		to = append(append(to, indent...), line...)
	}
	return to
}

func (n *node) endLine() {
	n.mu.Lock()
	unfinished := len(n.partialLine) != 0
	n.mu.Unlock()
	if unfinished {
		n.write([]byte{'\n'})
	}
}

func (n *node) takeOutput() string {
	n.endLine()
	n.mu.Lock()
	defer n.mu.Unlock()
	output := string(n.output)
	n.output = nil
	return output
}

type outputWriter struct{ to *node }

func (w outputWriter) Write(text []byte) (int, error) {
	w.to.write(text)
	return len(text), nil
}

// Output returns a writer to where Log's notes go. It adds no file name or line number.
func (n *node) Output() io.Writer { return outputWriter{n} }

// Attr prints a key and its value under -v, for tools that read the test's output.
func (n *node) Attr(key, value string) {
	switch {
	case strings.ContainsFunc(key, unicode.IsSpace):
		n.Errorf("disallowed whitespace in attribute key %q", key)
	case strings.ContainsAny(value, "\r\n"):
		n.Errorf("disallowed newline in attribute value %q", value)
	case n.verbose:
		show(n.name, fmt.Sprintf("=== ATTR  %s %s %s\n", n.name, key, value), false)
	}
}

func (n *node) verdict() string {
	switch {
	case n.Failed():
		return "FAIL"
	case n.Skipped():
		return "SKIP"
	}
	return "PASS"
}

// report hands the test's verdict and output to its parent, or prints them if that is the root.
func (n *node) report() {
	output := n.takeOutput()
	n.set(&n.reported)
	if n.parent == nil || !n.verbose && !n.Failed() {
		return
	}
	text := fmt.Sprintf("--- %s: %s (%.2fs)\n%s", n.verdict(), n.name, n.duration.Seconds(), output)
	if n.depth == 1 {
		show(n.name, text, false)
		return
	}
	n.parent.mu.Lock()
	defer n.parent.mu.Unlock()
	n.parent.output = appendIndented(n.parent.output, []byte(text))
}
