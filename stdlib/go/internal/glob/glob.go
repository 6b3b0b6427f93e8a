// Package glob matches shell patterns for path, path/filepath and io/fs.
package glob

import (
	"strings"
	"unicode/utf8"
)

// HasMeta reports whether pattern is more than literal text.
func HasMeta(pattern string) bool { return strings.ContainsAny(pattern, `*?[\`) }

// Match reports whether all of name fits pattern. If it meets a malformed term, valid is false;
// terms beyond the point of a mismatch are not looked at.
func Match(pattern, name string) (matched, valid bool) {
	// Only the latest star needs a second try: the text before it is already matched as early
	// as it can be.
	var afterStar, starEnd string
	starred := false
	for pattern != "" || name != "" {
		if pattern != "" && pattern[0] == '*' {
			pattern = pattern[1:]
			afterStar, starEnd, starred = pattern, name, true
			continue
		}
		if pattern != "" {
			rest, used, ok := matchTerm(pattern, name)
			if !ok {
				return false, false
			}
			if used > 0 {
				pattern, name = rest, name[used:]
				continue
			}
		}
		if !starred || starEnd == "" || starEnd[0] == '/' {
			return false, validUntil(pattern, true)
		}
		starEnd = starEnd[1:]
		pattern, name = afterStar, starEnd
	}
	return true, true
}

// Valid reports whether every term of pattern is well formed.
func Valid(pattern string) bool { return validUntil(pattern, false) }

func validUntil(pattern string, stopAtStar bool) bool {
	for ok := true; pattern != "" && !(stopAtStar && pattern[0] == '*'); {
		if pattern, _, ok = matchTerm(pattern, ""); !ok {
			return false
		}
	}
	return true
}

// matchTerm takes one term off pattern. used is how many bytes of name it covers, 0 on a mismatch.
func matchTerm(pattern, name string) (rest string, used int, ok bool) {
	switch pattern[0] {
	case '?':
		if !strings.HasPrefix(name, "/") {
			_, used = utf8.DecodeRuneInString(name)
		}
		return pattern[1:], used, true
	case '[':
		return matchClass(pattern[1:], name)
	case '\\':
		if pattern = pattern[1:]; pattern == "" {
			return "", 0, false
		}
	}
	if name != "" && name[0] == pattern[0] {
		used = 1
	}
	return pattern[1:], used, true
}

func matchClass(class, name string) (rest string, used int, ok bool) {
	character, size := utf8.DecodeRuneInString(name)
	class, negated := strings.CutPrefix(class, "^")
	member := false
	for {
		var low, high rune
		if low, class, ok = rangeEnd(class); !ok {
			return "", 0, false
		}
		if high = low; class[0] == '-' {
			if high, class, ok = rangeEnd(class[1:]); !ok {
				return "", 0, false
			}
		}
		member = member || low <= character && character <= high
		if class[0] == ']' {
			break
		}
	}
	if member != negated {
		used = size
	}
	return class[1:], used, true
}

// rangeEnd takes one character of a class, after which the class must go on.
func rangeEnd(class string) (character rune, rest string, ok bool) {
	class, escaped := strings.CutPrefix(class, `\`)
	character, size := utf8.DecodeRuneInString(class)
	misplaced := !escaped && (character == '-' || character == ']')
	undecodable := character == utf8.RuneError && size <= 1
	return character, class[size:], !misplaced && !undecodable && size < len(class)
}
