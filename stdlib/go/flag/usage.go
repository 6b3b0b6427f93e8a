package flag

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

func (f *FlagSet) listFlags() {
	if f.name == "" {
		f.report("Usage:")
	} else {
		f.report("Usage of " + f.name + ":")
	}
	f.PrintDefaults()
}

// UnquoteUsage returns a name for the flag's value, and its usage. The name is the first text in
// back quotes in the usage, which loses those quotes, or else comes from the flag's type.
func UnquoteUsage(flag *Flag) (name string, usage string) {
	if parts := strings.SplitN(flag.Usage, "`", 3); len(parts) == 3 {
		return parts[1], strings.Join(parts, "")
	}
	if typed, ok := flag.Value.(interface{ typeName() string }); ok {
		return typed.typeName(), flag.Usage
	}
	if isBoolean(flag.Value) {
		return "", flag.Usage
	}
	return "value", flag.Usage
}

// PrintDefaults lists the flags, each with its usage, and with its default unless that is zero.
func (f *FlagSet) PrintDefaults() {
	var problems []string
	f.VisitAll(func(flag *Flag) {
		entry := describe(flag)
		if zero, problem := zeroText(flag); problem != "" {
			problems = append(problems, problem)
		} else if flag.DefValue != zero {
			entry += " (default " + defaultText(flag) + ")"
		}
		f.report(entry)
	})
	if problems != nil {
		f.report("\n" + strings.Join(problems, "\n"))
	}
}

func describe(flag *Flag) string {
	const newLine = "\n    \t"
	name, usage := UnquoteUsage(flag)
	usage = strings.ReplaceAll(usage, "\n", newLine)
	switch {
	case name != "":
		return "  -" + flag.Name + " " + name + newLine + usage
	case len(flag.Name) > 1:
		return "  -" + flag.Name + newLine + usage
	}
	return "  -" + flag.Name + "\t" + usage
}

func defaultText(flag *Flag) string {
	if _, ok := flag.Value.(*stringValue); ok {
		return strconv.Quote(flag.DefValue)
	}
	return flag.DefValue
}

// zeroText returns what a zero value of the flag's type says for itself, or how asking it failed.
func zeroText(flag *Flag) (text, problem string) {
	holder := reflect.TypeOf(flag.Value)
	zero := reflect.Zero(holder)
	if holder.Kind() == reflect.Pointer {
		holder = holder.Elem()
		zero = reflect.New(holder)
	}
	defer func() {
		if reason := recover(); reason != nil {
			problem = fmt.Sprintf("panic calling String method on zero %v for flag %s: %v", holder, flag.Name, reason)
		}
	}()
	return zero.Interface().(Value).String(), ""
}
