// Package filepath works on the names of files. On Linux they have the syntax of package path.
package filepath

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
)

// What separates the elements of a path, and the paths of a list.
const (
	Separator     = '/'
	ListSeparator = ':'
)

// Clean returns the shortest path with the same meaning, judging by its text alone.
func Clean(name string) string { return path.Clean(name) }

// Join puts separators between the elements that are not empty, and cleans the result.
func Join(elem ...string) string { return path.Join(elem...) }

// Split cuts name after its last separator.
func Split(name string) (dir, file string) { return path.Split(name) }

// Dir returns all but the last element of name, cleaned.
func Dir(name string) string { return path.Dir(name) }

// Base returns the last element of name.
func Base(name string) string { return path.Base(name) }

// Ext returns the end of the last element, from its last dot.
func Ext(name string) string { return path.Ext(name) }

// IsAbs reports whether name starts at the root.
func IsAbs(name string) bool { return path.IsAbs(name) }

// ToSlash returns name, whose separator is a slash already.
func ToSlash(name string) string { return name }

// FromSlash returns name, since the separator is a slash.
func FromSlash(name string) string { return name }

// VolumeName returns "", since only Windows has volumes.
func VolumeName(name string) string { return "" }

// HasPrefix is strings.HasPrefix. It knows nothing of elements.
func HasPrefix(p, prefix string) bool { return strings.HasPrefix(p, prefix) }

// SplitList returns the paths of a list such as $PATH.
func SplitList(list string) []string {
	if list == "" {
		return []string{}
	}
	return strings.Split(list, ":")
}

// IsLocal reports whether name is relative, not empty, and never climbs above where it starts.
func IsLocal(name string) bool {
	return name != "" && !IsAbs(name) && !strings.HasPrefix(Clean(name)+"/", "../")
}

// Localize turns a name that is valid in an fs.FS into a local path.
func Localize(name string) (string, error) {
	if !fs.ValidPath(name) || strings.Contains(name, "\x00") {
		return "", errors.New("invalid path")
	}
	return name, nil
}

// Abs returns name as a clean path from the root.
func Abs(name string) (string, error) {
	if IsAbs(name) {
		return Clean(name), nil
	}
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return Join(here, name), nil
}

func elements(name string) []string {
	if name = strings.TrimPrefix(Clean(name), "/"); name == "." || name == "" {
		return nil
	}
	return strings.Split(name, "/")
}

// Rel returns the path that leads from basepath to targpath, if their text is enough to tell.
func Rel(basepath, targpath string) (string, error) {
	from, to := elements(basepath), elements(targpath)
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	if IsAbs(basepath) != IsAbs(targpath) || len(from) > 0 && from[0] == ".." {
		return "", errors.New("Rel: can't make " + targpath + " relative to " + basepath)
	}
	return Clean(strings.Repeat("../", len(from)) + Join(to...)), nil
}
