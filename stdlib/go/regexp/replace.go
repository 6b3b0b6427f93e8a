package regexp

import (
	"internal/text"
	"strconv"
	"strings"
	"unicode"
)

// rewrite copies s, but lets substitute append what stands for each match.
func (re *Regexp) rewrite(s string, groups int, substitute func(to []byte, offsets []int) []byte) []byte {
	var rewritten []byte
	copied := 0
	for offsets := re.program.search(s, groups, -1); len(offsets) > 0; offsets = offsets[2*groups:] {
		rewritten = substitute(append(rewritten, s[copied:offsets[0]]...), offsets[:2*groups])
		copied = offsets[1]
	}
	return append(rewritten, s[copied:]...)
}

// ReplaceAll returns a copy of src with each match replaced by what Expand makes of repl.
func (re *Regexp) ReplaceAll(src, repl []byte) []byte {
	s, template := text.View(src), text.View(repl)
	if !strings.Contains(template, "$") {
		return re.ReplaceAllLiteral(src, repl)
	}
	return re.rewrite(s, len(re.names), func(to []byte, offsets []int) []byte {
		return re.ExpandString(to, template, s, offsets)
	})
}

// ReplaceAllLiteral returns a copy of src with each match replaced by repl as it stands.
func (re *Regexp) ReplaceAllLiteral(src, repl []byte) []byte {
	return re.rewrite(text.View(src), 1, func(to []byte, _ []int) []byte { return append(to, repl...) })
}

// ReplaceAllFunc returns a copy of src with each match replaced by what repl returns for it.
func (re *Regexp) ReplaceAllFunc(src []byte, repl func([]byte) []byte) []byte {
	return re.rewrite(text.View(src), 1, func(to []byte, offsets []int) []byte {
		return append(to, repl(src[offsets[0]:offsets[1]])...)
	})
}

// ReplaceAllString is ReplaceAll for strings.
func (re *Regexp) ReplaceAllString(src, repl string) string {
	return text.View(re.ReplaceAll(text.Bytes(src), text.Bytes(repl)))
}

// ReplaceAllLiteralString is ReplaceAllLiteral for strings.
func (re *Regexp) ReplaceAllLiteralString(src, repl string) string {
	return text.View(re.ReplaceAllLiteral(text.Bytes(src), text.Bytes(repl)))
}

// ReplaceAllStringFunc is ReplaceAllFunc for strings.
func (re *Regexp) ReplaceAllStringFunc(src string, repl func(string) string) string {
	return text.View(re.rewrite(src, 1, func(to []byte, offsets []int) []byte {
		return append(to, repl(src[offsets[0]:offsets[1]])...)
	}))
}

// Expand appends template to dst, with $name or ${name} replaced by the text of the group of that
// name or number, and $$ by $. A bare name is as long as it can be. The groups are those of match,
// which FindSubmatchIndex returned for src.
func (re *Regexp) Expand(dst []byte, template []byte, src []byte, match []int) []byte {
	return re.ExpandString(dst, text.View(template), text.View(src), match)
}

// ExpandString is Expand for strings.
func (re *Regexp) ExpandString(dst []byte, template string, src string, match []int) []byte {
	for {
		literal, rest, found := strings.Cut(template, "$")
		if dst = append(dst, literal...); !found {
			return dst
		}
		var name string
		if name, template = cutName(rest); name == "" {
			dst, template = append(dst, '$'), strings.TrimPrefix(rest, "$")
		} else {
			dst = append(dst, re.groupText(name, src, match)...)
		}
	}
}

// cutName takes a name, perhaps in braces, off the front of s. It is empty if there is none.
func cutName(s string) (name, rest string) {
	s, braced := strings.CutPrefix(s, "{")
	rest = strings.TrimLeftFunc(s, func(r rune) bool {
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	})
	name = s[:len(s)-len(rest)]
	if !braced {
		return name, rest
	}
	if rest, closed := strings.CutPrefix(rest, "}"); closed {
		return name, rest
	}
	return "", s
}

// groupText returns the text of the first group that name stands for and that took part in match.
func (re *Regexp) groupText(name, src string, match []int) string {
	for group := range len(match) / 2 {
		named := name == strconv.Itoa(group) || group < len(re.names) && name == re.names[group]
		if named && match[2*group] >= 0 {
			return src[match[2*group]:match[2*group+1]]
		}
	}
	return ""
}
