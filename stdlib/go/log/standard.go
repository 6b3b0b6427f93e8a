package log

import (
	"fmt"
	"internal/process"
	"io"
	"os"
)

var standard *Logger = newStandard()

func newStandard() *Logger {
	_ = os.Stderr
	return New(process.FirstStderr.(io.Writer), "", LstdFlags)
}

// Default returns the standard Logger, which the functions of this package use. At first it writes
// to standard error.
func Default() *Logger { return standard }

// Prefix returns the prefix of the standard Logger.
func Prefix() string { return standard.Prefix() }

// SetPrefix sets the prefix of the standard Logger.
func SetPrefix(prefix string) { standard.SetPrefix(prefix) }

// Flags returns the flags of the standard Logger.
func Flags() int { return standard.Flags() }

// SetFlags sets the flags of the standard Logger.
func SetFlags(flag int) { standard.SetFlags(flag) }

// Writer returns where the standard Logger writes.
func Writer() io.Writer { return standard.Writer() }

// SetOutput sets where the standard Logger writes.
func SetOutput(w io.Writer) { standard.SetOutput(w) }

// Output is Logger.Output of the standard Logger.
func Output(calldepth int, s string) error { return standard.Output(calldepth+1, s) }

// Print logs what fmt.Sprint returns.
func Print(v ...any) { standard.print(fmt.Sprint(v...)) }

// Printf logs what fmt.Sprintf returns.
func Printf(format string, v ...any) { standard.print(fmt.Sprintf(format, v...)) }

// Println logs what fmt.Sprintln returns.
func Println(v ...any) { standard.print(fmt.Sprintln(v...)) }

// Fatal logs what fmt.Sprint returns, and then exits with status 1.
func Fatal(v ...any) { standard.fatal(fmt.Sprint(v...)) }

// Fatalf logs what fmt.Sprintf returns, and then exits with status 1.
func Fatalf(format string, v ...any) { standard.fatal(fmt.Sprintf(format, v...)) }

// Fatalln logs what fmt.Sprintln returns, and then exits with status 1.
func Fatalln(v ...any) { standard.fatal(fmt.Sprintln(v...)) }

// Panic logs what fmt.Sprint returns, and then panics with that text.
func Panic(v ...any) { standard.panic(fmt.Sprint(v...)) }

// Panicf logs what fmt.Sprintf returns, and then panics with that text.
func Panicf(format string, v ...any) { standard.panic(fmt.Sprintf(format, v...)) }

// Panicln logs what fmt.Sprintln returns, and then panics with that text.
func Panicln(v ...any) { standard.panic(fmt.Sprintln(v...)) }
