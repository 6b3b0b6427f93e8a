package filepath

import (
	"io/fs"
	"os"
)

// Results by which a visit skips the present directory, or everything that is left.
var (
	SkipDir error = fs.SkipDir
	SkipAll error = fs.SkipAll
)

// A WalkFunc visits one file for Walk. err tells why the file or directory could not be read.
type WalkFunc func(path string, info fs.FileInfo, err error) error

func unlessSkipped(err error) error {
	if err == SkipDir || err == SkipAll {
		return nil
	}
	return err
}

// WalkDir visits root and everything under it in order of name, without following links. A
// directory that cannot be read is visited a second time, with the error.
func WalkDir(root string, fn fs.WalkDirFunc) error {
	info, err := os.Lstat(root)
	if err != nil {
		return unlessSkipped(fn(root, nil, err))
	}
	return unlessSkipped(visitEntry(root, fs.FileInfoToDirEntry(info), fn))
}

// visitEntry passes on SkipDir only for a file, where it means to skip the file's siblings.
func visitEntry(path string, entry fs.DirEntry, visit fs.WalkDirFunc) error {
	verdict := visit(path, entry, nil)
	if !entry.IsDir() {
		return verdict
	}
	var children []fs.DirEntry
	if verdict == nil {
		if children, verdict = os.ReadDir(path); verdict != nil {
			verdict = visit(path, entry, verdict)
		}
	}
	for ; verdict == nil && len(children) > 0; children = children[1:] {
		verdict = visitEntry(Join(path, children[0].Name()), children[0], visit)
	}
	if verdict == SkipDir {
		return nil
	}
	return verdict
}

// Walk is like WalkDir, but describes every file in full and reads a directory before visiting it.
func Walk(root string, fn WalkFunc) error { return unlessSkipped(visitPath(root, fn)) }

func visitPath(path string, visit WalkFunc) (verdict error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		verdict = visit(path, nil, err)
	case !info.IsDir():
		return visit(path, info, nil)
	default:
		children, err := os.ReadDir(path)
		for verdict = visit(path, info, err); verdict == nil && len(children) > 0; children = children[1:] {
			verdict = visitPath(Join(path, children[0].Name()), visit)
		}
	}
	if verdict == SkipDir {
		return nil
	}
	return verdict
}
