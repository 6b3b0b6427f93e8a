package os

import (
	"errors"
	"io"
	"io/fs"
	"strings"
)

// DirFS returns the tree under dir as a file system. Symbolic links may lead out of it: see Root.
func DirFS(dir string) fs.FS { return dirFS(dir) }

type dirFS string

func validName(name string) bool { return fs.ValidPath(name) && !strings.Contains(name, "\x00") }

// underDirectory does one operation. Its errors show the name that the caller gave.
func underDirectory[T any](dir dirFS, op, name string, do func(string) (T, error)) (result T, err error) {
	switch {
	case dir == "":
		return result, pathError(op, name, errors.New("os: DirFS with empty root"))
	case !validName(name):
		return result, pathError(op, name, ErrInvalid)
	}
	result, err = do(joinPath(string(dir), name))
	if failure, ok := err.(*PathError); ok {
		failure.Path = name
	}
	return result, err
}

// asFSFile keeps a nil *File from becoming an fs.File that is not nil.
func asFSFile(f *File, err error) (fs.File, error) {
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (d dirFS) Open(name string) (fs.File, error) {
	return asFSFile(underDirectory(d, "open", name, Open))
}
func (d dirFS) ReadFile(name string) ([]byte, error) {
	return underDirectory(d, "readfile", name, ReadFile)
}
func (d dirFS) ReadDir(name string) ([]DirEntry, error) {
	return underDirectory(d, "readdir", name, ReadDir)
}
func (d dirFS) Stat(name string) (FileInfo, error)  { return underDirectory(d, "stat", name, Stat) }
func (d dirFS) Lstat(name string) (FileInfo, error) { return underDirectory(d, "lstat", name, Lstat) }
func (d dirFS) ReadLink(name string) (string, error) {
	return underDirectory(d, "readlink", name, Readlink)
}

// FS returns the tree under r as a file system.
func (r *Root) FS() fs.FS { return (*rootFS)(r) }

type rootFS Root

func underRoot[T any](r *rootFS, op, name string, do func(*Root, string) (T, error)) (result T, err error) {
	if !fs.ValidPath(name) {
		return result, pathError(op, name, ErrInvalid)
	}
	return do((*Root)(r), name)
}

func (r *rootFS) Open(name string) (fs.File, error) {
	return asFSFile(underRoot(r, "open", name, (*Root).Open))
}
func (r *rootFS) ReadFile(name string) ([]byte, error) {
	return underRoot(r, "readfile", name, (*Root).ReadFile)
}
func (r *rootFS) Stat(name string) (FileInfo, error) { return underRoot(r, "stat", name, (*Root).Stat) }
func (r *rootFS) Lstat(name string) (FileInfo, error) {
	return underRoot(r, "lstat", name, (*Root).Lstat)
}
func (r *rootFS) ReadLink(name string) (string, error) {
	return underRoot(r, "readlink", name, (*Root).Readlink)
}

func (r *rootFS) ReadDir(name string) ([]DirEntry, error) {
	return listAndClose(underRoot(r, "readdir", name, (*Root).Open))
}

// CopyFS copies all of fsys into dir, creating that if need be. It overwrites no file.
func CopyFS(dir string, fsys fs.FS) error {
	return fs.WalkDir(fsys, ".", func(name string, entry DirEntry, err error) error {
		if err != nil {
			return err
		}
		switch target := joinPath(dir, name); {
		case !validName(name):
		case entry.IsDir():
			return MkdirAll(target, 0o777)
		case entry.Type().IsRegular():
			return copyOut(fsys, name, target)
		case entry.Type() == ModeSymlink:
			link, err := fs.ReadLink(fsys, name)
			if err != nil {
				return err
			}
			return Symlink(link, target)
		}
		return pathError("CopyFS", name, ErrInvalid)
	})
}

func copyOut(fsys fs.FS, name, target string) error {
	original, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer original.Close()
	info, err := original.Stat()
	if err != nil {
		return err
	}
	duplicate, err := OpenFile(target, O_WRONLY|O_CREATE|O_EXCL, info.Mode().Perm()|0o666)
	if err != nil {
		return err
	}
	if _, err := io.Copy(duplicate, original); err != nil {
		duplicate.Close()
		return pathError("Copy", target, err)
	}
	return duplicate.Close()
}
