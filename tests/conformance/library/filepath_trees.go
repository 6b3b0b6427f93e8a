// Paths as text, and walking, globbing and resolving a real tree.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

func text() {
	paths := []string{"", ".", "..", "/", "a", "a/b/", "../a", "/a/b", "a/../..", "/../a.tar.gz"}
	for _, path := range paths {
		fmt.Printf("%q %q %q %q %v:", filepath.Clean(path), filepath.Dir(path), filepath.Base(path), filepath.Ext(path), filepath.IsLocal(path))
		for _, target := range paths {
			relative, _ := filepath.Rel(path, target)
			fmt.Printf(" %q", relative)
		}
		fmt.Println()
	}
	fmt.Println(filepath.Rel("/a", "b"))
	fmt.Println(filepath.Localize("../a"))
	fmt.Printf("%q %q\n", filepath.SplitList(""), filepath.SplitList("a::b"))
	for _, pattern := range []string{"*.go", "?a[h-j]n.*", "[^m]*", "[", "main.g\\o", "*/*", "x[a-"} {
		fmt.Println(filepath.Match(pattern, "main.go"))
	}
}

func main() {
	text()
	scratch, _ := os.MkdirTemp("", "tree")
	defer os.RemoveAll(scratch)
	os.Chdir(scratch)
	for _, name := range []string{"a/1.txt", "a/2.txt", "a/3.go", "b/c/4.txt", "d/5.txt"} {
		os.MkdirAll(filepath.Dir(name), 0o700)
		os.WriteFile(name, nil, 0o600)
	}
	os.Symlink("b/c", "link")
	os.Symlink("loop", "loop")

	for _, pattern := range []string{"*/*.txt", "./a/?.go", "*/*/*", "link/*", "a/1.txt", "none", "a/["} {
		fmt.Println(filepath.Glob(pattern))
	}
	for _, path := range []string{"link/4.txt", "link/..", "./a/../link/", "loop", "a/none", "a/1.txt/", "/"} {
		fmt.Println(filepath.EvalSymlinks(path))
	}
	verdicts := map[string]error{"a/2.txt": filepath.SkipDir, "b": filepath.SkipDir, "link": filepath.SkipAll}
	for _, root := range []string{".", "none"} {
		fmt.Println(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			fmt.Print(entry, " ", err, "; ")
			return verdicts[path]
		}))
		fmt.Println(filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			fmt.Print(path, " ", err, "; ")
			return verdicts[path]
		}))
	}
}
