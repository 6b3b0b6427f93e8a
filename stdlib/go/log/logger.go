// Package log writes messages, one to a line, each after a header that may give the time and the
// place in the source.
package log

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"
)

// The flags choose what the header holds. In full it reads "2026/01/23 01:23:23.123123 d.go:23: ".
const (
	Ldate         = 1 << iota // The date.
	Ltime                     // The time, to the second.
	Lmicroseconds             // The time, to the microsecond.
	Llongfile                 // The path and the line of the call.
	Lshortfile                // The same with only the last element of the path.
	LUTC                      // UTC in place of the local time zone.
	Lmsgprefix                // The prefix comes after the header, not before it.

	LstdFlags = Ldate | Ltime // What the standard Logger starts with.
)

// A Logger writes each message with one call of Write. Goroutines may share one.
type Logger struct {
	// Two locks, so that a Write method may ask its Logger for the prefix or the flags.
	headerLock sync.Mutex
	prefix     string
	flags      int

	outputLock sync.Mutex
	output     io.Writer
}

// New returns a Logger that writes to out.
func New(out io.Writer, prefix string, flag int) *Logger {
	return &Logger{output: out, prefix: prefix, flags: flag}
}

func (l *Logger) header() (prefix string, flags int) {
	l.headerLock.Lock()
	prefix, flags = l.prefix, l.flags
	l.headerLock.Unlock()
	return prefix, flags
}

// Prefix returns the text that each line starts with.
func (l *Logger) Prefix() string {
	prefix, _ := l.header()
	return prefix
}

// SetPrefix sets the text that each line starts with.
func (l *Logger) SetPrefix(prefix string) {
	l.headerLock.Lock()
	l.prefix = prefix
	l.headerLock.Unlock()
}

// Flags returns the flags that shape the header.
func (l *Logger) Flags() int {
	_, flags := l.header()
	return flags
}

// SetFlags sets the flags that shape the header.
func (l *Logger) SetFlags(flag int) {
	l.headerLock.Lock()
	l.flags = flag
	l.headerLock.Unlock()
}

// Writer returns where the lines go.
func (l *Logger) Writer() io.Writer {
	l.outputLock.Lock()
	defer l.outputLock.Unlock()
	return l.output
}

// SetOutput sets where the lines go.
func (l *Logger) SetOutput(w io.Writer) {
	l.outputLock.Lock()
	l.output = w
	l.outputLock.Unlock()
}

// Output logs s, adding a newline if it has none. The header names the caller of Output if
// calldepth is 1, its caller if it is 2, and so on.
func (l *Logger) Output(calldepth int, s string) error {
	prefix, flags := l.header()
	header := timestamp(flags)
	if flags&(Llongfile|Lshortfile) != 0 {
		header += place(calldepth, flags)
	}
	line := prefix + header + s
	if flags&Lmsgprefix != 0 {
		line = header + prefix + s
	}
	if !strings.HasSuffix(line, "\n") {
		line += "\n"
	}
	l.outputLock.Lock()
	defer l.outputLock.Unlock()
	if l.output == io.Discard {
		return nil
	}
	_, err := l.output.Write([]byte(line))
	return err
}

func timestamp(flags int) string {
	layout := ""
	if flags&Ldate != 0 {
		layout = "2006/01/02 "
	}
	switch {
	case flags&Lmicroseconds != 0:
		layout += "15:04:05.000000 "
	case flags&Ltime != 0:
		layout += "15:04:05 "
	case layout == "":
		return ""
	}
	if flags&LUTC != 0 {
		return time.Now().UTC().Format(layout)
	}
	return time.Now().Format(layout)
}

func place(calldepth, flags int) string {
	_, file, line, found := runtime.Caller(calldepth + 1)
	if !found {
		return "???:0: "
	}
	if flags&Lshortfile != 0 {
		file = file[strings.LastIndexByte(file, '/')+1:]
	}
	return fmt.Sprintf("%s:%d: ", file, line)
}

// These three are called straight from an exported function, whose caller the header names.

const callerDepth = 3

func (l *Logger) print(message string) { l.Output(callerDepth, message) }

func (l *Logger) fatal(message string) {
	l.Output(callerDepth, message)
	os.Exit(1)
}

func (l *Logger) panic(message string) {
	l.Output(callerDepth, message)
	panic(message)
}

// Print logs what fmt.Sprint returns.
func (l *Logger) Print(v ...any) { l.print(fmt.Sprint(v...)) }

// Printf logs what fmt.Sprintf returns.
func (l *Logger) Printf(format string, v ...any) { l.print(fmt.Sprintf(format, v...)) }

// Println logs what fmt.Sprintln returns.
func (l *Logger) Println(v ...any) { l.print(fmt.Sprintln(v...)) }

// Fatal logs what fmt.Sprint returns, and then exits with status 1.
func (l *Logger) Fatal(v ...any) { l.fatal(fmt.Sprint(v...)) }

// Fatalf logs what fmt.Sprintf returns, and then exits with status 1.
func (l *Logger) Fatalf(format string, v ...any) { l.fatal(fmt.Sprintf(format, v...)) }

// Fatalln logs what fmt.Sprintln returns, and then exits with status 1.
func (l *Logger) Fatalln(v ...any) { l.fatal(fmt.Sprintln(v...)) }

// Panic logs what fmt.Sprint returns, and then panics with that text.
func (l *Logger) Panic(v ...any) { l.panic(fmt.Sprint(v...)) }

// Panicf logs what fmt.Sprintf returns, and then panics with that text.
func (l *Logger) Panicf(format string, v ...any) { l.panic(fmt.Sprintf(format, v...)) }

// Panicln logs what fmt.Sprintln returns, and then panics with that text.
func (l *Logger) Panicln(v ...any) { l.panic(fmt.Sprintln(v...)) }
