// Package regexp matches regular expressions in RE2's syntax, in time linear in the text.
//
// The searching methods are named Find(All)?(String)?(Submatch)?(Index)?. All finds successive
// matches, at most n unless n is negative. String works on strings in place of byte slices.
// Submatch adds the text of each parenthesised group. Index gives pairs of offsets in place of
// text, with -1 for a group that took no part. No match gives nil.
package regexp

import (
	"internal/text"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A Regexp is a compiled expression. Goroutines may share one, but not while Longest is called.
type Regexp struct {
	source  string
	dialect dialect
	program *program
	names   []string // Of each group, starting with the whole match.
}

// Compile parses an expression. Of the matches that start earliest, it prefers the one that a
// backtracking search would find first.
func Compile(expr string) (*Regexp, error) { return compile(expr, dialect{}) }

// CompilePOSIX is Compile with only the syntax of egrep, and prefers the longest match.
func CompilePOSIX(expr string) (*Regexp, error) {
	return compile(expr, dialect{posix: true, longest: true})
}

// MustCompile is Compile that panics in place of returning an error.
func MustCompile(str string) *Regexp { return must("Compile", str, Compile) }

// MustCompilePOSIX is CompilePOSIX that panics in place of returning an error.
func MustCompilePOSIX(str string) *Regexp { return must("CompilePOSIX", str, CompilePOSIX) }

func must(name, source string, compile func(string) (*Regexp, error)) *Regexp {
	re, err := compile(source)
	if err == nil {
		return re
	}
	quoted := "`" + source + "`"
	if !strconv.CanBackquote(source) {
		quoted = strconv.Quote(source)
	}
	panic("regexp: " + name + "(" + quoted + "): " + err.Error())
}

// QuoteMeta returns an expression that matches exactly s.
func QuoteMeta(s string) string {
	quoted := make([]byte, 0, len(s))
	for _, c := range text.Bytes(s) {
		if strings.IndexByte(`$()*+.?[\]^{|}`, c) >= 0 {
			quoted = append(quoted, '\\')
		}
		quoted = append(quoted, c)
	}
	return text.View(quoted)
}

// String returns the text that re was compiled from.
func (re *Regexp) String() string { return re.source }

// Copy returns a Regexp that Longest can change without changing re.
//
// Deprecated: sharing a Regexp among goroutines costs nothing.
func (re *Regexp) Copy() *Regexp {
	return &Regexp{re.source, re.dialect, re.program, re.names}
}

// Longest makes re prefer the longest of the matches that start earliest.
func (re *Regexp) Longest() {
	longest, _ := compile(re.source, dialect{posix: re.dialect.posix, longest: true})
	*re = *longest // It has compiled before.
}

// NumSubexp returns the number of parenthesised groups.
func (re *Regexp) NumSubexp() int { return len(re.names) - 1 }

// SubexpNames returns the name of each group, or "". Entry 0 stands for the whole match.
func (re *Regexp) SubexpNames() []string { return re.names }

// SubexpIndex returns the number of the first group with that name, or -1.
func (re *Regexp) SubexpIndex(name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(re.names, name)
}

// LiteralPrefix returns a text that every match starts with, and whether re is just that text.
func (re *Regexp) LiteralPrefix() (prefix string, complete bool) { return re.program.prefix() }

// AppendText appends what String returns to b.
func (re *Regexp) AppendText(b []byte) ([]byte, error) { return append(b, re.source...), nil }

// MarshalText returns what String returns.
func (re *Regexp) MarshalText() ([]byte, error) { return re.AppendText(nil) }

// UnmarshalText makes re the result of Compile.
func (re *Regexp) UnmarshalText(text []byte) error {
	compiled, err := Compile(string(text))
	if err == nil {
		*re = *compiled
	}
	return err
}

// MatchString reports whether any part of s matches.
func (re *Regexp) MatchString(s string) bool { return re.program.matches(s) }

// Match reports whether any part of b matches.
func (re *Regexp) Match(b []byte) bool { return re.program.matches(text.View(b)) }

// MatchReader reports whether any part of r's text matches. It reads r to its end.
func (re *Regexp) MatchReader(r io.RuneReader) bool { return re.program.matches(readText(r)) }

// MatchString compiles pattern, and reports whether any part of s matches.
func MatchString(pattern string, s string) (matched bool, err error) {
	re, err := Compile(pattern)
	return err == nil && re.MatchString(s), err
}

// Match compiles pattern, and reports whether any part of b matches.
func Match(pattern string, b []byte) (matched bool, err error) {
	return MatchString(pattern, text.View(b))
}

// MatchReader compiles pattern, and reports whether any part of r's text matches.
func MatchReader(pattern string, r io.RuneReader) (matched bool, err error) {
	re, err := Compile(pattern)
	return err == nil && re.MatchReader(r), err
}

// readText keeps a malformed byte as one, so that offsets into the result are offsets into r.
func readText(r io.RuneReader) string {
	var all strings.Builder
	for {
		next, width, err := r.ReadRune()
		switch {
		case err != nil:
			return all.String()
		case next == '\uFFFD' && width == 1:
			all.WriteByte(0xFF)
		default:
			all.WriteRune(next)
		}
	}
}
