// Package embedding fills the variables that have a //go:embed line. The loader writes the calls,
// each as the initialiser of a blank variable, which is why they have a result.
package embedding

import (
	"cmp"
	"embed"
	"path"
	"slices"
	"strings"
	"unsafe"
)

// SetString gives a string variable the contents of its file.
func SetString[S ~string](variable *S, data string) bool {
	*variable = S(data)
	return true
}

// SetBytes gives a slice a copy of the contents of its file.
func SetBytes[S ~[]E, E ~byte](variable *S, data string) bool {
	copied := make([]byte, len(data))
	copy(copied, data)
	*(*[]byte)(unsafe.Pointer(variable)) = copied
	return true
}

// An entry is laid out as package embed expects of the compiler. A folder's name ends in a slash.
type entry struct {
	name, data string
	_          [16]byte
}

// SetFiles fills a file system. Each file's name is followed by its contents.
func SetFiles(variable *embed.FS, namesAndData ...string) bool {
	var entries []entry
	folders := map[string]bool{".": true}
	for pair := range slices.Chunk(namesAndData, 2) {
		entries = append(entries, entry{name: pair[0], data: pair[1]})
		for folder := path.Dir(pair[0]); !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
			entries = append(entries, entry{name: folder + "/"})
		}
	}
	// Package embed searches by halves, and needs the entries of each folder together.
	slices.SortFunc(entries, func(a, b entry) int {
		x, y := strings.TrimSuffix(a.name, "/"), strings.TrimSuffix(b.name, "/")
		return cmp.Or(cmp.Compare(path.Dir(x), path.Dir(y)), cmp.Compare(x, y))
	})
	*(**[]entry)(unsafe.Pointer(variable)) = &entries
	return true
}
