package filepath

import (
	"errors"
	"internal/glob"
	"os"
)

// ErrBadPattern means that a pattern is malformed.
var ErrBadPattern error = errors.New("syntax error in pattern")

// Match reports whether all of name fits a shell pattern of *, ?, [classes] and \escapes.
func Match(pattern, name string) (matched bool, err error) {
	matched, valid := glob.Match(pattern, name)
	if !valid {
		return false, ErrBadPattern
	}
	return matched, nil
}

// Glob returns the paths of the files that fit pattern. It passes over what it cannot read.
func Glob(pattern string) (matches []string, err error) {
	if _, err := Match(pattern, ""); err != nil {
		return nil, err
	}
	if !glob.HasMeta(pattern) {
		if _, err := os.Lstat(pattern); err == nil {
			matches = []string{pattern}
		}
		return matches, nil
	}
	parent, last := Split(pattern)
	if parent == "" {
		parent = "."
	} else if parent != "/" {
		parent = parent[:len(parent)-1]
	}
	directories, err := Glob(parent)
	for _, directory := range directories {
		entries, _ := os.ReadDir(directory)
		for _, entry := range entries {
			if fits, err := Match(last, entry.Name()); err != nil {
				return matches, err
			} else if fits {
				matches = append(matches, Join(directory, entry.Name()))
			}
		}
	}
	return matches, err
}
