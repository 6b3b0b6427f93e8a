package fs

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// A StatFS has its own way to do Stat.
type StatFS interface {
	FS
	Stat(name string) (FileInfo, error)
}

// A ReadFileFS has its own way to do ReadFile.
type ReadFileFS interface {
	FS
	ReadFile(name string) ([]byte, error)
}

// A ReadDirFS has its own way to do ReadDir.
type ReadDirFS interface {
	FS
	ReadDir(name string) ([]DirEntry, error)
}

// A ReadLinkFS knows of symbolic links.
type ReadLinkFS interface {
	FS
	ReadLink(name string) (string, error)
	Lstat(name string) (FileInfo, error)
}

func withFile[T any](fsys FS, name string, use func(File) (T, error)) (result T, err error) {
	file, err := fsys.Open(name)
	if err != nil {
		return result, err
	}
	defer file.Close()
	return use(file)
}

// Stat describes a file, following a symbolic link.
func Stat(fsys FS, name string) (FileInfo, error) {
	if able, ok := fsys.(StatFS); ok {
		return able.Stat(name)
	}
	return withFile(fsys, name, File.Stat)
}

// Lstat describes a file or, where fsys knows of them, a symbolic link itself.
func Lstat(fsys FS, name string) (FileInfo, error) {
	if able, ok := fsys.(ReadLinkFS); ok {
		return able.Lstat(name)
	}
	return Stat(fsys, name)
}

// ReadLink returns where a symbolic link leads.
func ReadLink(fsys FS, name string) (string, error) {
	if able, ok := fsys.(ReadLinkFS); ok {
		return able.ReadLink(name)
	}
	return "", &PathError{"readlink", name, ErrInvalid}
}

// ReadFile returns the whole of a file.
func ReadFile(fsys FS, name string) ([]byte, error) {
	if able, ok := fsys.(ReadFileFS); ok {
		return able.ReadFile(name)
	}
	return withFile(fsys, name, func(file File) ([]byte, error) { return io.ReadAll(file) })
}

// ReadDir returns a directory's entries, sorted by name.
func ReadDir(fsys FS, name string) ([]DirEntry, error) {
	if able, ok := fsys.(ReadDirFS); ok {
		return able.ReadDir(name)
	}
	return withFile(fsys, name, func(file File) ([]DirEntry, error) {
		directory, ok := file.(ReadDirFile)
		if !ok {
			return nil, &PathError{"readdir", name, errors.New("not implemented")}
		}
		entries, err := directory.ReadDir(-1)
		slices.SortFunc(entries, func(a, b DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		return entries, err
	})
}

// FileInfoToDirEntry presents info as a directory entry. It gives nil for nil.
func FileInfoToDirEntry(info FileInfo) DirEntry {
	if info == nil {
		return nil
	}
	return dirInfo{info}
}

type dirInfo struct{ known FileInfo }

func (d dirInfo) Name() string            { return d.known.Name() }
func (d dirInfo) IsDir() bool             { return d.known.IsDir() }
func (d dirInfo) Type() FileMode          { return d.known.Mode() & ModeType }
func (d dirInfo) Info() (FileInfo, error) { return d.known, nil }
func (d dirInfo) String() string          { return FormatDirEntry(d) }
