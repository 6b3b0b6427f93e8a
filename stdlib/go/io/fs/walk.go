package fs

import (
	"errors"
	"internal/glob"
	"path"
	"strings"
)

var (
	// SkipDir, returned by a WalkDirFunc, skips the directory it was given, or the rest of the
	// one that holds the file it was given.
	SkipDir error = errors.New("skip this directory")
	// SkipAll, returned by a WalkDirFunc, ends the walk with no error.
	SkipAll error = errors.New("skip everything and stop the walk")
)

// A WalkDirFunc is shown each file of a walk. A directory that cannot be read is shown a second
// time, with the error. If the root cannot be described, d is nil.
type WalkDirFunc func(path string, d DirEntry, err error) error

// WalkDir shows fn the tree under root, in order of name, each directory before its contents.
func WalkDir(fsys FS, root string, fn WalkDirFunc) error {
	var visit func(name string, entry DirEntry) error
	enter := func(name string, entry DirEntry) error {
		verdict := fn(name, entry, nil)
		if verdict != nil {
			return verdict
		}
		children, err := ReadDir(fsys, name)
		if err != nil {
			verdict = fn(name, entry, err)
		}
		for i := 0; verdict == nil && i < len(children); i++ {
			verdict = visit(path.Join(name, children[i].Name()), children[i])
		}
		return verdict
	}
	visit = func(name string, entry DirEntry) error {
		if !entry.IsDir() {
			return fn(name, entry, nil)
		}
		if verdict := enter(name, entry); verdict != SkipDir {
			return verdict
		}
		return nil
	}

	info, verdict := Stat(fsys, root)
	if verdict == nil {
		verdict = visit(root, dirInfo{info})
	} else {
		verdict = fn(root, nil, verdict)
	}
	if verdict == SkipAll || verdict == SkipDir {
		return nil
	}
	return verdict
}

// A GlobFS has its own way to do Glob.
type GlobFS interface {
	FS
	Glob(pattern string) ([]string, error)
}

// Glob returns the names that fit a pattern of path.Match. It passes over unreadable directories.
func Glob(fsys FS, pattern string) (matches []string, err error) {
	if able, ok := fsys.(GlobFS); ok {
		return able.Glob(pattern)
	}
	if !glob.Valid(pattern) {
		return nil, path.ErrBadPattern
	}
	if !glob.HasMeta(pattern) {
		if _, err := Stat(fsys, pattern); err == nil {
			matches = []string{pattern}
		}
		return matches, nil
	}

	parent, last := path.Split(pattern)
	directories := []string{strings.TrimSuffix(parent, "/")}
	if parent == "" {
		directories[0] = "."
	} else if glob.HasMeta(parent) {
		if directories, err = Glob(fsys, directories[0]); err != nil {
			return nil, err
		}
	}
	for _, directory := range directories {
		entries, _ := ReadDir(fsys, directory)
		for _, entry := range entries {
			if fits, err := path.Match(last, entry.Name()); err != nil {
				return matches, err
			} else if fits {
				matches = append(matches, path.Join(directory, entry.Name()))
			}
		}
	}
	return matches, nil
}
