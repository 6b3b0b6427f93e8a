package fs

import (
	"internal/glob"
	"path"
	"strings"
)

// A SubFS has its own way to do Sub.
type SubFS interface {
	FS
	Sub(dir string) (FS, error)
}

// Sub returns the part of fsys under dir as a file system of its own.
func Sub(fsys FS, dir string) (FS, error) {
	switch able, ok := fsys.(SubFS); {
	case !ValidPath(dir):
		return nil, &PathError{"sub", dir, ErrInvalid}
	case dir == ".":
		return fsys, nil
	case ok:
		return able.Sub(dir)
	}
	return &subFS{whole: fsys, prefix: dir}, nil
}

type subFS struct {
	whole  FS
	prefix string
}

// forward does an operation on the whole file system, and keeps the prefix out of its error.
func forward[T any](s *subFS, op, name string, do func(FS, string) (T, error)) (result T, err error) {
	if !ValidPath(name) {
		return result, &PathError{op, name, ErrInvalid}
	}
	result, err = do(s.whole, path.Join(s.prefix, name))
	if failure, ok := err.(*PathError); ok {
		failure.Path = s.relative(failure.Path)
	}
	return result, err
}

func (s *subFS) relative(name string) string {
	if name == s.prefix {
		return "."
	}
	return strings.TrimPrefix(name, s.prefix+"/")
}

func (s *subFS) Open(name string) (File, error)          { return forward(s, "open", name, FS.Open) }
func (s *subFS) ReadDir(name string) ([]DirEntry, error) { return forward(s, "read", name, ReadDir) }
func (s *subFS) ReadFile(name string) ([]byte, error)    { return forward(s, "read", name, ReadFile) }
func (s *subFS) ReadLink(name string) (string, error)    { return forward(s, "readlink", name, ReadLink) }
func (s *subFS) Lstat(name string) (FileInfo, error)     { return forward(s, "lstat", name, Lstat) }

func (s *subFS) Glob(pattern string) ([]string, error) {
	if !glob.Valid(pattern) {
		return nil, path.ErrBadPattern
	}
	if pattern == "." {
		return []string{pattern}, nil
	}
	matches, err := Glob(s.whole, s.prefix+"/"+pattern)
	for i := range matches {
		matches[i] = s.relative(matches[i])
	}
	return matches, err
}

func (s *subFS) Sub(dir string) (FS, error) {
	if dir == "." {
		return s, nil
	}
	return forward(s, "sub", dir, func(whole FS, prefix string) (FS, error) { return &subFS{whole, prefix}, nil })
}
