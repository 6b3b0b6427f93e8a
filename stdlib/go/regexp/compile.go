package regexp

import (
	"runtime"
	"strings"
	"unicode/utf8"
)

type dialect struct{ posix, longest bool }

// A program is one use of an automaton that lives outside the Go heap.
type program struct{ automaton uintptr }

// acquire returns an automaton, which must be released, or says what is wrong with which fragment.
func acquire(pattern string, dialect dialect) (automaton uintptr, groups int, problem, fragment string)
func release(automaton uintptr)

func (p *program) matches(s string) bool
func (p *program) prefix() (prefix string, complete bool)

// search returns the start and the end of the first groups groups of each of up to limit matches.
func (p *program) search(s string, groups, limit int) []int

type syntaxError struct{ problem, fragment string }

func (e *syntaxError) Error() string {
	return "error parsing regexp: " + e.problem + ": `" + e.fragment + "`"
}

func compile(source string, dialect dialect) (*Regexp, error) {
	if !utf8.ValidString(source) {
		return nil, &syntaxError{"invalid UTF-8", source[firstMalformed(source):]}
	}
	pattern, names := source, []string(nil)
	if !dialect.posix && (strings.Contains(source, "<") || strings.Contains(source, `\C`)) {
		var err error
		if pattern, names, err = takeNames(source); err != nil {
			return nil, err
		}
	}
	automaton, groups, problem, fragment := acquire(pattern, dialect)
	if problem != "" {
		if fragment == pattern {
			fragment = source
		}
		return nil, &syntaxError{problem, fragment}
	}
	re := &Regexp{source, dialect, &program{automaton}, make([]string, 1+groups)}
	runtime.AddCleanup(re.program, release, automaton)
	copy(re.names[1:], names)
	return re, nil
}

func firstMalformed(s string) int {
	for offset, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[offset:], string(r)) {
			return offset
		}
	}
	return len(s)
}

// takeNames turns named groups into plain ones, and lists the name of every group. Go is more
// liberal with names than some editions of RE2, and stricter about one escape.
func takeNames(source string) (pattern string, names []string, err error) {
	var plain strings.Builder
	for source != "" {
		token := source[:tokenLength(source)]
		switch {
		case token == `\C`:
			return "", nil, &syntaxError{"invalid escape sequence", token}
		case token != "(":
		case strings.HasPrefix(source, "(?P<"), strings.HasPrefix(source, "(?<"):
			opening, rest, closed := strings.Cut(source, ">")
			_, name, _ := strings.Cut(opening, "<")
			if !closed || name == "" || wordLength(name) < len(name) {
				return "", nil, &syntaxError{"invalid named capture", source[:len(source)-len(rest)]}
			}
			if names, source = append(names, name), token+rest; strings.HasPrefix(rest, "?") {
				return "", nil, &syntaxError{"missing argument to repetition operator", "?"}
			}
		case !strings.HasPrefix(source, "(?"):
			names = append(names, "")
		}
		plain.WriteString(token)
		source = source[len(token):]
	}
	return plain.String(), names, nil
}

func wordLength(s string) int {
	const word = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return len(s) - len(strings.TrimLeft(s, word))
}

// tokenLength measures the escape, quotation or class at the start of s, or else its first byte.
func tokenLength(s string) int {
	switch {
	case strings.HasPrefix(s, `\Q`):
		_, rest, _ := strings.Cut(s, `\E`)
		return len(s) - len(rest)
	case s[0] == '\\':
		return min(2, len(s))
	case s[0] != '[':
		return 1
	}
	// A bracket that comes first in a class is a member of it.
	rest := strings.TrimPrefix(strings.TrimPrefix(s[1:], "^"), "]")
	for rest != "" && rest[0] != ']' {
		if _, after, closed := strings.Cut(rest, ":]"); closed && strings.HasPrefix(rest, "[:") {
			rest = after
		} else if rest[0] == '\\' && len(rest) > 1 {
			rest = rest[2:]
		} else {
			rest = rest[1:]
		}
	}
	return len(s) - len(strings.TrimPrefix(rest, "]"))
}
