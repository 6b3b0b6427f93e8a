package path

import (
	"errors"
	"internal/glob"
)

// ErrBadPattern is the error for a malformed pattern.
var ErrBadPattern error = errors.New("syntax error in pattern")

// Match reports whether all of name fits a shell pattern: * stands for any run of characters
// and ? for any one, slashes excepted; [a-z] and [^a-z] are classes; a backslash quotes.
func Match(pattern, name string) (matched bool, err error) {
	if !glob.Valid(pattern) {
		return false, ErrBadPattern
	}
	matched, _ = glob.Match(pattern, name)
	return matched, nil
}
