package os

import (
	"internal/at"
	"strings"
	"syscall"
)

// Remove deletes a file or an empty directory.
func Remove(name string) error { return pathError("remove", name, remove(at.Path(name))) }

func remove(place at.Place) error {
	err := place.Unlink(0)
	if err == nil {
		return nil
	}
	if asDirectory := place.Unlink(at.RemoveDirectory); asDirectory != syscall.ENOTDIR {
		return asDirectory
	}
	return err
}

// RemoveAll deletes path and everything under it, as far as it can, and returns the first error.
// It is no error if path does not exist.
func RemoveAll(path string) error {
	if endsInDot(path) {
		return pathError("RemoveAll", path, syscall.EINVAL)
	}
	if trimmed := strings.TrimRight(path, "/"); trimmed != "" {
		path = trimmed
	}
	return removeTree(at.Path(path), path)
}

func endsInDot(path string) bool { return path == "." || strings.HasSuffix(path, "/.") }

// removeTree works through descriptors, so that a link swapped in meanwhile cannot lead it astray.
func removeTree(place at.Place, path string) (first error) {
	err := remove(place)
	if err == nil || err == syscall.ENOENT {
		return nil
	}
	number, openErr := place.Open(O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if openErr != nil {
		return pathError("unlinkat", path, err)
	}
	directory := adopt(number, path, syscall.O_DIRECTORY)
	defer directory.Close()
	names, first := directory.Readdirnames(0)
	for _, name := range names {
		if err := removeTree(at.Place{Directory: number, Name: name}, joinPath(path, name)); first == nil {
			first = err
		}
	}
	if err := place.Unlink(at.RemoveDirectory); first == nil && err != syscall.ENOENT {
		return pathError("unlinkat", path, err)
	}
	return first
}
