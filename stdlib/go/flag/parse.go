package flag

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// ErrHelp is what Parse returns for -h or -help, unless that flag is defined.
var ErrHelp = errors.New("flag: help requested")

// Parse sets the flags from arguments, which do not include the name of the command.
func (f *FlagSet) Parse(arguments []string) error {
	f.parsed, f.operands = true, arguments
	err := f.takeFlags()
	if err == nil {
		return nil
	}
	status := 0
	if err != ErrHelp {
		f.report(err.Error())
		status = 2
	}
	if f.Usage != nil {
		f.Usage()
	} else {
		f.listFlags()
	}
	switch f.onError {
	case ExitOnError:
		os.Exit(status)
	case PanicOnError:
		panic(err)
	}
	return err
}

func (f *FlagSet) takeFlags() error {
	for f.Arg(0) != "-" && strings.HasPrefix(f.Arg(0), "-") {
		setting := strings.TrimPrefix(f.Arg(0)[1:], "-")
		if strings.IndexAny(setting, "-=") == 0 {
			return errors.New("bad flag syntax: " + f.Arg(0))
		}
		if f.takeArgument() == "--" {
			break
		}
		if err := f.apply(strings.Cut(setting, "=")); err != nil {
			return err
		}
	}
	return nil
}

func (f *FlagSet) takeArgument() (argument string) {
	argument, f.operands = f.operands[0], f.operands[1:]
	return argument
}

func (f *FlagSet) apply(name, value string, hasValue bool) error {
	flag := f.defined[name]
	var complaint string
	switch {
	case flag == nil && (name == "h" || name == "help"):
		return ErrHelp
	case flag == nil:
		return errors.New("flag provided but not defined: -" + name)
	case isBoolean(flag.Value) && hasValue:
		complaint = fmt.Sprintf("invalid boolean value %q for -%s", value, name)
	case isBoolean(flag.Value):
		value, complaint = "true", "invalid boolean flag "+name
	case !hasValue && f.NArg() == 0:
		return errors.New("flag needs an argument: -" + name)
	default:
		if !hasValue {
			value = f.takeArgument()
		}
		complaint = fmt.Sprintf("invalid value %q for flag -%s", value, name)
	}
	if err := f.Set(name, value); err != nil {
		return fmt.Errorf("%s: %v", complaint, err)
	}
	return nil
}

func isBoolean(value Value) bool {
	boolean, ok := value.(interface{ IsBoolFlag() bool })
	return ok && boolean.IsBoolFlag()
}
