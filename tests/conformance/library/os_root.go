// A Root follows ".." and symbolic links only as far as they stay inside it.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"time"
)

func main() {
	scratch, _ := os.MkdirTemp("", "root")
	defer os.RemoveAll(scratch)
	os.Chdir(scratch)
	os.WriteFile("outside", []byte("outside"), 0o600)
	os.Mkdir("jail", 0o700)

	root, _ := os.OpenRoot("jail")
	fmt.Println(root.Name(), root.MkdirAll("a/b", 0o700), root.WriteFile("a/file", []byte("inside"), 0o600))
	root.Symlink("a/b", "deep")
	root.Symlink("../outside", "up")
	root.Symlink(scratch, "absolute")
	root.Symlink("loop", "loop")
	for _, name := range []string{"a/file", "a/./b/../file", "deep/../file", "a//file", "../outside", "a/../../jail/a/file",
		"up", "absolute/outside", "/", "loop", "none/x", "a/file/x", "a/file/", ""} {
		data, err := root.ReadFile(name)
		fmt.Printf("%q %v\n", data, err)
	}

	fmt.Println(root.Readlink("up"))
	fmt.Println(root.Stat("up"))
	link, _ := root.Lstat("up")
	fmt.Println(link.Name(), link.Mode().Type())
	fmt.Println(root.Chmod("up", 0), root.Chtimes("up", time.Now(), time.Now()), root.Mkdir("../x", 0o700))
	fmt.Println(root.Rename("a/file", "../x"), root.Link("a/file", "a/b/twin"), root.Rename("a/file", "moved"))
	fmt.Println(root.Remove("a"), root.Remove("up"), root.RemoveAll("../outside"), root.MkdirAll("moved/x", 0o700))
	fmt.Println(fs.ReadDir(root.FS(), "."))
	fmt.Println(root.FS().Open("a/../moved"))

	inner, _ := root.OpenRoot("a")
	f, _ := inner.Open("b/twin")
	fmt.Println(inner.Name(), f.Name(), f.Close(), root.RemoveAll("a"), root.Close(), root.Remove("moved"))
	fmt.Println(os.OpenInRoot("jail", "../outside"))
	fmt.Println(os.OpenRoot("outside"))
}
