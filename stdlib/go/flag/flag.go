// Package flag parses command-line flags.
//
// A flag is written -name, -name=value or -name value, with one dash or two. A boolean flag takes a
// value only after "=". Parsing stops before the first other argument, or after "--".
package flag

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
)

// A Value holds what a flag was given. If it has a method IsBoolFlag that returns true, the flag
// alone stands for the value "true". String may be called on a zero Value.
type Value interface {
	String() string
	Set(string) error
}

// A Getter is a Value that can hand out its contents.
type Getter interface {
	Value
	Get() any
}

// A Flag is one defined flag.
type Flag struct {
	Name     string
	Usage    string
	Value    Value
	DefValue string // What Value.String returned when the flag was defined.
}

// ErrorHandling says what FlagSet.Parse does after reporting a mistake.
type ErrorHandling int

const (
	ContinueOnError ErrorHandling = iota // It returns the error.
	ExitOnError                          // It exits with status 2, or with 0 after -h or -help.
	PanicOnError                         // It panics with the error.
)

// A FlagSet is a set of flags. The zero FlagSet is empty, has no name, and continues on errors.
type FlagSet struct {
	// Usage is called after a mistake, and for -h. If nil, the flags and their defaults are listed.
	Usage func()

	name     string
	onError  ErrorHandling
	output   io.Writer
	defined  map[string]*Flag
	given    map[string]*Flag
	operands []string // The arguments that are not parsed yet, and in the end those after the flags.
	parsed   bool
}

// NewFlagSet returns an empty set. Its name appears in messages.
func NewFlagSet(name string, errorHandling ErrorHandling) *FlagSet {
	f := &FlagSet{name: name, onError: errorHandling}
	f.Usage = f.listFlags
	return f
}

// Init sets what NewFlagSet takes.
func (f *FlagSet) Init(name string, errorHandling ErrorHandling) {
	f.name, f.onError = name, errorHandling
}

// Name returns the name of the set.
func (f *FlagSet) Name() string { return f.name }

// ErrorHandling returns what Parse does after a mistake.
func (f *FlagSet) ErrorHandling() ErrorHandling { return f.onError }

// Output returns where messages go: standard error, unless SetOutput has said otherwise.
func (f *FlagSet) Output() io.Writer {
	if f.output != nil {
		return f.output
	}
	return os.Stderr
}

// SetOutput sets where messages go.
func (f *FlagSet) SetOutput(output io.Writer) { f.output = output }

// Var defines a flag that is kept in value. It panics if the name is taken, or cannot be parsed.
func (f *FlagSet) Var(value Value, name string, usage string) {
	switch {
	case strings.HasPrefix(name, "-"):
		panic(f.report(fmt.Sprintf("flag %q begins with -", name)))
	case strings.Contains(name, "="):
		panic(f.report(fmt.Sprintf("flag %q contains =", name)))
	case f.defined[name] != nil && f.name == "":
		panic(f.report("flag redefined: " + name))
	case f.defined[name] != nil:
		panic(f.report(f.name + " flag redefined: " + name))
	}
	record(&f.defined, &Flag{name, usage, value, value.String()})
}

func (f *FlagSet) report(message string) string {
	fmt.Fprintln(f.Output(), message)
	return message
}

func record(flags *map[string]*Flag, flag *Flag) {
	if *flags == nil {
		*flags = map[string]*Flag{}
	}
	(*flags)[flag.Name] = flag
}

// Lookup returns the flag of that name, or nil.
func (f *FlagSet) Lookup(name string) *Flag { return f.defined[name] }

// Set gives a flag a value, as the command line would.
func (f *FlagSet) Set(name, value string) error {
	flag := f.defined[name]
	if flag == nil {
		return fmt.Errorf("no such flag -%s", name)
	}
	err := flag.Value.Set(value)
	if err == nil {
		record(&f.given, flag)
	}
	return err
}

// VisitAll calls fn with every flag, in the order of their names.
func (f *FlagSet) VisitAll(fn func(*Flag)) { visit(f.defined, fn) }

// Visit calls fn with every flag that has been set, in the order of their names.
func (f *FlagSet) Visit(fn func(*Flag)) { visit(f.given, fn) }

func visit(flags map[string]*Flag, fn func(*Flag)) {
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		fn(flags[name])
	}
}

// NFlag returns how many flags have been set.
func (f *FlagSet) NFlag() int { return len(f.given) }

// Args returns the arguments after the flags.
func (f *FlagSet) Args() []string { return f.operands }

// NArg returns how many arguments come after the flags.
func (f *FlagSet) NArg() int { return len(f.operands) }

// Arg returns argument i of those after the flags, or "".
func (f *FlagSet) Arg(i int) (argument string) {
	if uint(i) < uint(len(f.operands)) {
		argument = f.operands[i]
	}
	return argument
}

// Parsed reports whether Parse has been called.
func (f *FlagSet) Parsed() bool { return f.parsed }
