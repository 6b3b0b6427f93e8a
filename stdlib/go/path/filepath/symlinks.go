package filepath

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// EvalSymlinks returns a clean path to the same file that passes through no symbolic link.
func EvalSymlinks(path string) (string, error) {
	const mostLinks = 255
	// As resolved has no links in it, ".." means what its text says.
	resolved := "."
	for rest, links := path, 0; rest != ""; {
		if IsAbs(rest) {
			resolved = "/"
		}
		element, later, slash := strings.Cut(strings.TrimLeft(rest, "/"), "/")
		next := Join(resolved, element)
		rest = strings.TrimLeft(later, "/")
		info, err := os.Lstat(next)
		switch {
		case err != nil:
			return "", err
		case info.Mode().Type() == fs.ModeSymlink:
			if links++; links > mostLinks {
				return "", errors.New("EvalSymlinks: too many links")
			}
			target, err := os.Readlink(next)
			if err != nil {
				return "", err
			}
			if slash {
				target += "/"
			}
			rest = target + rest
		case slash && !info.IsDir():
			return "", syscall.ENOTDIR
		default:
			resolved = next
		}
	}
	return resolved, nil
}
