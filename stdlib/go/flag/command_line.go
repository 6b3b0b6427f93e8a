package flag

import (
	"encoding"
	"internal/process"
	"os"
	"time"
)

// CommandLine is the set of the program's own flags, which the functions of this package work on.
var CommandLine *FlagSet = newCommandLine()

// Usage is called after a mistake on the command line, and for -h. A program may replace it.
var Usage func() = listCommandLine

func listCommandLine() {
	CommandLine.report("Usage of " + os.Args[0] + ":")
	CommandLine.PrintDefaults()
}

// Usage and CommandLine refer to each other. A call through an interface hides one direction, which
// would otherwise be an initialisation cycle.
type usageCaller struct{}

func (usageCaller) call() { Usage() }

func newCommandLine() *FlagSet {
	_ = os.Args
	return &FlagSet{name: process.FirstName, onError: ExitOnError, Usage: interface{ call() }(usageCaller{}).call}
}

// Parse sets the flags of CommandLine from os.Args.
func Parse() { CommandLine.Parse(os.Args[1:]) }

// Var is FlagSet.Var for CommandLine.
func Var(value Value, name string, usage string) { CommandLine.Var(value, name, usage) }

// Lookup is FlagSet.Lookup for CommandLine.
func Lookup(name string) *Flag { return CommandLine.Lookup(name) }

// Set is FlagSet.Set for CommandLine.
func Set(name, value string) error { return CommandLine.Set(name, value) }

// VisitAll is FlagSet.VisitAll for CommandLine.
func VisitAll(fn func(*Flag)) { CommandLine.VisitAll(fn) }

// Visit is FlagSet.Visit for CommandLine.
func Visit(fn func(*Flag)) { CommandLine.Visit(fn) }

// NFlag is FlagSet.NFlag for CommandLine.
func NFlag() int { return CommandLine.NFlag() }

// Args is FlagSet.Args for CommandLine.
func Args() []string { return CommandLine.Args() }

// NArg is FlagSet.NArg for CommandLine.
func NArg() int { return CommandLine.NArg() }

// Arg is FlagSet.Arg for CommandLine.
func Arg(i int) string { return CommandLine.Arg(i) }

// Parsed is FlagSet.Parsed for CommandLine.
func Parsed() bool { return CommandLine.Parsed() }

// PrintDefaults is FlagSet.PrintDefaults for CommandLine.
func PrintDefaults() { CommandLine.PrintDefaults() }

// Func is FlagSet.Func for CommandLine.
func Func(name, usage string, fn func(string) error) { CommandLine.Func(name, usage, fn) }

// BoolFunc is FlagSet.BoolFunc for CommandLine.
func BoolFunc(name, usage string, fn func(string) error) { CommandLine.BoolFunc(name, usage, fn) }

// TextVar is FlagSet.TextVar for CommandLine.
func TextVar(p encoding.TextUnmarshaler, name string, value encoding.TextMarshaler, usage string) {
	CommandLine.TextVar(p, name, value, usage)
}

// BoolVar is FlagSet.BoolVar for CommandLine.
func BoolVar(p *bool, name string, value bool, usage string) {
	CommandLine.BoolVar(p, name, value, usage)
}

// Bool is FlagSet.Bool for CommandLine.
func Bool(name string, value bool, usage string) *bool { return CommandLine.Bool(name, value, usage) }

// IntVar is FlagSet.IntVar for CommandLine.
func IntVar(p *int, name string, value int, usage string) { CommandLine.IntVar(p, name, value, usage) }

// Int is FlagSet.Int for CommandLine.
func Int(name string, value int, usage string) *int { return CommandLine.Int(name, value, usage) }

// Int64Var is FlagSet.Int64Var for CommandLine.
func Int64Var(p *int64, name string, value int64, usage string) {
	CommandLine.Int64Var(p, name, value, usage)
}

// Int64 is FlagSet.Int64 for CommandLine.
func Int64(name string, value int64, usage string) *int64 {
	return CommandLine.Int64(name, value, usage)
}

// UintVar is FlagSet.UintVar for CommandLine.
func UintVar(p *uint, name string, value uint, usage string) {
	CommandLine.UintVar(p, name, value, usage)
}

// Uint is FlagSet.Uint for CommandLine.
func Uint(name string, value uint, usage string) *uint { return CommandLine.Uint(name, value, usage) }

// Uint64Var is FlagSet.Uint64Var for CommandLine.
func Uint64Var(p *uint64, name string, value uint64, usage string) {
	CommandLine.Uint64Var(p, name, value, usage)
}

// Uint64 is FlagSet.Uint64 for CommandLine.
func Uint64(name string, value uint64, usage string) *uint64 {
	return CommandLine.Uint64(name, value, usage)
}

// Float64Var is FlagSet.Float64Var for CommandLine.
func Float64Var(p *float64, name string, value float64, usage string) {
	CommandLine.Float64Var(p, name, value, usage)
}

// Float64 is FlagSet.Float64 for CommandLine.
func Float64(name string, value float64, usage string) *float64 {
	return CommandLine.Float64(name, value, usage)
}

// StringVar is FlagSet.StringVar for CommandLine.
func StringVar(p *string, name string, value string, usage string) {
	CommandLine.StringVar(p, name, value, usage)
}

// String is FlagSet.String for CommandLine.
func String(name string, value string, usage string) *string {
	return CommandLine.String(name, value, usage)
}

// DurationVar is FlagSet.DurationVar for CommandLine.
func DurationVar(p *time.Duration, name string, value time.Duration, usage string) {
	CommandLine.DurationVar(p, name, value, usage)
}

// Duration is FlagSet.Duration for CommandLine.
func Duration(name string, value time.Duration, usage string) *time.Duration {
	return CommandLine.Duration(name, value, usage)
}
