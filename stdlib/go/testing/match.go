package testing

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A pattern is the value of -run, -skip or -bench. Each of its alternatives has an expression for
// each level of a test's name.
type pattern [][]*regexp.Regexp

type match int

const (
	excluded match = iota
	onTheWay       // The pattern may select some of its subtests.
	selected
)

// parsePattern splits at each / and | that is outside brackets. It exits if text is malformed.
func parsePattern(flagName, text string) pattern {
	if text == "" {
		return nil
	}
	var whole pattern
	var levels []*regexp.Regexp
	addLevel := func(source string) {
		expression, err := regexp.Compile(printable(source))
		if err != nil {
			fmt.Fprintf(os.Stderr, "testing: invalid regexp for element %d of -test.%s (%q): %v\n",
				len(levels), flagName, source, err)
			os.Exit(1)
		}
		levels = append(levels, expression)
	}
	start, groups, inClass := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '(':
			groups++
		case c == ')':
			groups--
		case groups == 0 && (c == '/' || c == '|'):
			addLevel(text[start:i])
			start = i + 1
			if c == '|' {
				whole, levels = append(whole, levels), nil
			}
		}
	}
	addLevel(text[start:])
	return append(whole, levels)
}

func (p pattern) match(name string) match {
	parts := strings.Split(name, "/")
	best := excluded
	for _, levels := range p {
		result := selected
		if len(parts) < len(levels) {
			result = onTheWay
		}
		for i := range min(len(parts), len(levels)) {
			if !levels[i].MatchString(parts[i]) {
				result = excluded
			}
		}
		best = max(best, result)
	}
	return best
}

// printable turns spaces into underscores and escapes what cannot be shown.
func printable(name string) string {
	var result strings.Builder
	for _, r := range name {
		switch {
		case unicode.IsSpace(r):
			result.WriteByte('_')
		case strconv.IsPrint(r):
			result.WriteRune(r)
		default:
			result.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return result.String()
}

// A namer gives subtests distinct names, and says which of them the flags select.
type namer struct {
	wanted, unwanted pattern

	mu   sync.Mutex
	uses map[string]int
}

func newNamer(flagName, wanted string) *namer {
	return &namer{
		wanted:   parsePattern(flagName, wanted),
		unwanted: parsePattern("skip", options.skip),
		uses:     map[string]int{},
	}
}

func (n *namer) child(parent *node, name string) (string, match) {
	if parent.depth > 0 {
		name = n.distinct(parent.name+"/"+printable(name), name == "")
	}
	switch {
	case n.unwanted.match(name) == selected:
		return name, excluded
	case n.wanted == nil:
		return name, selected
	}
	return name, n.wanted.match(name)
}

func (n *namer) distinct(name string, alwaysNumbered bool) string {
	n.mu.Lock()
	defer n.mu.Unlock()
	for {
		number := n.uses[name]
		n.uses[name]++
		if number == 0 && !alwaysNumbered {
			return name
		}
		if numbered := fmt.Sprintf("%s#%02d", name, number); n.uses[numbered] == 0 {
			n.uses[numbered]++
			return numbered
		}
	}
}
