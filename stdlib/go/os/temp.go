package os

import (
	"errors"
	"strconv"
	"strings"
)

// TempDir returns $TMPDIR, or else /tmp.
func TempDir() string {
	if directory := Getenv("TMPDIR"); directory != "" {
		return directory
	}
	return "/tmp"
}

// CreateTemp creates and opens a file in dir, or in TempDir if dir is empty. Its name is pattern
// with random digits in place of the last "*", or at the end.
func CreateTemp(dir, pattern string) (f *File, err error) {
	_, err = createUnique("createtemp", dir, pattern, func(name string) error {
		f, err = OpenFile(name, O_RDWR|O_CREATE|O_EXCL, 0o600)
		return err
	})
	return f, err
}

// MkdirTemp is CreateTemp for a directory, whose path it returns.
func MkdirTemp(dir, pattern string) (string, error) {
	name, err := createUnique("mkdirtemp", dir, pattern, func(name string) error { return Mkdir(name, 0o700) })
	if IsNotExist(err) {
		if dir == "" {
			dir = TempDir()
		}
		if _, missing := Stat(dir); IsNotExist(missing) {
			err = missing
		}
	}
	return name, err
}

func random() uint32

func createUnique(op, directory, pattern string, create func(name string) error) (string, error) {
	if strings.Contains(pattern, "/") {
		return "", pathError(op, pattern, errors.New("pattern contains path separator"))
	}
	if directory == "" {
		directory = TempDir()
	}
	before, after := pattern, ""
	if star := strings.LastIndexByte(pattern, '*'); star >= 0 {
		before, after = pattern[:star], pattern[star+1:]
	}
	before = joinPath(directory, before)
	for range 10000 {
		name := before + strconv.Itoa(int(random())) + after
		if err := create(name); err == nil {
			return name, nil
		} else if !IsExist(err) {
			return "", err
		}
	}
	return "", pathError(op, before+"*"+after, ErrExist)
}
