// A slash after a name never makes a Root change what a link points to.
package main

import (
	"fmt"
	"os"
)

func main() {
	folder, _ := os.MkdirTemp("", "root")
	defer os.RemoveAll(folder)
	r, _ := os.OpenRoot(folder)
	r.Mkdir("a", 0o755)
	r.Mkdir("b", 0o755)
	r.WriteFile("f", nil, 0o644)
	r.Symlink("a", "link")
	r.Symlink("nowhere", "dangling")

	fmt.Println(r.Remove("link/"))
	fmt.Println(r.Rename("link/", "z"))
	fmt.Println(r.WriteFile("new/", nil, 0o644))
	fmt.Println(r.Symlink("f", "new/"))
	fmt.Println(r.Mkdir("dangling/", 0o755))
	fmt.Println(r.MkdirAll("f", 0o755))
	fmt.Println(r.Rename("a", "b"))
	entries, _ := os.ReadDir(folder)
	fmt.Println(entries)
}
