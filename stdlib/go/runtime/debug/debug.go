// Package debug adjusts the runtime's limits and reports on a running program.
package debug

import (
	"os"
	"runtime"
)

// Stack returns the traceback of the calling goroutine.
func Stack() []byte { return []byte(stack(false)) }

// PrintStack writes Stack to standard error.
func PrintStack() { os.Stderr.Write(Stack()) }

func stack(all bool) string

// SetMaxStack sets the size in bytes past which a stack overflows, and returns the old one.
func SetMaxStack(bytes int) int

// SetMaxThreads sets how many threads the program may have, and returns the old number. Needing
// more is a fatal error.
func SetMaxThreads(threads int) int

// SetTraceback sets which goroutines a crash shows, as GOTRACEBACK does, but never to fewer.
func SetTraceback(level string)

// CrashOptions is an argument of SetCrashOutput. It has no fields.
type CrashOptions struct{}

// SetCrashOutput makes a crash write its report to f as well. A nil f undoes that.
func SetCrashOutput(f *os.File, opts CrashOptions) error {
	descriptor := -1
	if f != nil {
		descriptor = int(f.Fd())
	}
	copied := setCrashOutput(descriptor)
	runtime.KeepAlive(f)
	if f != nil && !copied {
		return &os.PathError{Op: "dup", Path: f.Name(), Err: os.ErrInvalid}
	}
	return nil
}

func setCrashOutput(descriptor int) bool

// BuildInfo describes how a binary was built.
type BuildInfo struct {
	GoVersion string
	Path      string
	Main      Module
	Deps      []*Module
	Settings  []BuildSetting
}

// A Module is one of the modules in a binary.
type Module struct {
	Path    string
	Version string
	Sum     string
	Replace *Module
}

// A BuildSetting is one of the options that a binary was built with.
type BuildSetting struct {
	Key, Value string
}

// ReadBuildInfo returns nil and false, because minigo builds no binary.
func ReadBuildInfo() (info *BuildInfo, ok bool) { return nil, false }
