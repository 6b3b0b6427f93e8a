// Package path works on paths separated by slashes, as text alone.
package path

import "strings"

// Clean returns the shortest path that means the same: no doubled or final slash, no "."
// element, and no ".." that an earlier element can cancel. An empty result becomes ".".
func Clean(path string) string {
	rooted := IsAbs(path)
	var kept []string
	for _, element := range strings.Split(path, "/") {
		switch {
		case element == "" || element == ".":
		case element != "..":
			kept = append(kept, element)
		case len(kept) > 0 && kept[len(kept)-1] != "..":
			kept = kept[:len(kept)-1]
		case !rooted:
			kept = append(kept, element)
		}
	}
	if rooted {
		return "/" + strings.Join(kept, "/")
	}
	if len(kept) == 0 {
		return "."
	}
	return strings.Join(kept, "/")
}

// Split cuts path just after its last slash.
func Split(path string) (dir, file string) {
	cut := strings.LastIndexByte(path, '/') + 1
	return path[:cut], path[cut:]
}

// Join puts slashes between the elements that are not empty, and cleans the result.
// With no such element it returns "".
func Join(elem ...string) string {
	for i, element := range elem {
		if element != "" {
			return Clean(strings.Join(elem[i:], "/"))
		}
	}
	return ""
}

// Ext returns the last element from its last dot on, or "" if it has no dot.
func Ext(path string) string {
	_, file := Split(path)
	if dot := strings.LastIndexByte(file, '.'); dot >= 0 {
		return file[dot:]
	}
	return ""
}

// Base returns the last element, ignoring final slashes. It is "." for an empty path.
func Base(path string) string {
	if path == "" {
		return "."
	}
	if _, file := Split(strings.TrimRight(path, "/")); file != "" {
		return file
	}
	return "/"
}

// Dir returns all but the last element, cleaned.
func Dir(path string) string {
	return Clean(path[:strings.LastIndexByte(path, '/')+1])
}

// IsAbs reports whether path starts with a slash.
func IsAbs(path string) bool { return path != "" && path[0] == '/' }
