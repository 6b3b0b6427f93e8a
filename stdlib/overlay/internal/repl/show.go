// Package repl prints the values of the expressions that are typed at minigo's prompt.
//
// The compiler calls one of its exported functions with each value, along with the text of the
// expression and of its type.
package repl

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"
)

// longest is the number of bytes after which a value's text is cut short.
const longest = 2000

// Value prints a value and its type.
func Value(_, typeName string, value any) {
	fmt.Printf("%s (%s)\n", describe(value), typeName)
}

// Variable prints a name, its type and its value.
func Variable(name, typeName string, value any) {
	fmt.Printf("%s %s = %s\n", name, typeName, describe(value))
}

// Channel prints each part of a channel on a line of its own.
func Channel(name, typeName string, channel any) {
	if reflect.ValueOf(channel).IsNil() {
		Variable(name, typeName, channel)
		return
	}
	c := inspect(channel)
	fmt.Printf("%s %s%s\n", name, typeName, c.closing())
	fmt.Printf("buffer  %s\n", c.describeBuffer())
	fmt.Printf("sendq   %s\n", c.describeSenders())
	fmt.Printf("recvq   %s\n", c.describeReceivers())
}

func describe(value any) string {
	if reflect.ValueOf(value).Kind() != reflect.Chan || reflect.ValueOf(value).IsNil() {
		return format(value)
	}
	c := inspect(value)
	return fmt.Sprintf("buffer %s, sendq %s, recvq %s%s",
		c.describeBuffer(), c.describeSenders(), c.describeReceivers(), c.closing())
}

// format does not look into a channel, which might hold itself.
func format(value any) string {
	v := reflect.ValueOf(value)
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Pointer, reflect.Func, reflect.Chan, reflect.Map, reflect.Slice:
		if v.IsNil() {
			return "nil"
		}
	}
	switch value.(type) {
	case error, fmt.Stringer, fmt.Formatter:
		return shorten(harmless(fmt.Sprint(value)))
	case []string:
		return shorten(fmt.Sprintf("%q", value))
	}
	switch v.Kind() {
	case reflect.String:
		return shorten(strconv.Quote(v.String()))
	case reflect.Func:
		return "func"
	}
	p := printer{enclosing: map[reference]bool{}}
	p.value(v)
	if len(p.text) <= longest {
		return string(p.text)
	}
	text := strings.ToValidUTF8(string(p.text[:longest]), "") + "…"
	if kind := v.Kind(); kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map {
		text += fmt.Sprintf(" of length %d", v.Len())
	}
	return text
}

// harmless quotes text that could steer the terminal.
func harmless(text string) string {
	steers := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if strings.ContainsFunc(strings.ReplaceAll(text, "\r\n", "\n"), steers) {
		return strconv.Quote(text)
	}
	return text
}

func shorten(text string) string {
	if len(text) <= longest {
		return text
	}
	return fmt.Sprintf("%s… and %d more bytes", strings.ToValidUTF8(text[:longest], ""), len(text)-longest)
}
