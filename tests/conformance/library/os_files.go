// Files and directories, and the errors that they give.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"io/ioutil"
	"os"
	"strings"
	"syscall"
	"time"
)

func files() {
	_, err := os.Open("x")
	fmt.Printf("%v %T %v %v %v\n", err, err, errors.Is(err, fs.ErrNotExist), os.IsNotExist(err), errors.Is(err, syscall.ENOENT))
	_, err = os.ReadFile("a\x00b")
	fmt.Printf("%q\n", err)
	fmt.Println(os.ReadFile("."))

	f, _ := os.Create("x")
	fmt.Println(f.WriteString("hello, world"))
	fmt.Println(f.WriteAt([]byte("W"), 7))
	buffer := make([]byte, 8)
	fmt.Println(f.Read(buffer))
	fmt.Println(f.ReadAt(buffer, 7))
	fmt.Println(f.ReadAt(buffer, -1))
	fmt.Println(f.Seek(-1, io.SeekStart))
	fmt.Println(f.Seek(-5, io.SeekEnd))
	fmt.Println(f.WriteTo(os.Stdout))
	fmt.Println(f.Truncate(5), f.Sync(), f.Chmod(0o640), f.Chdir(), f.SetDeadline(time.Now()))
	fmt.Println(f.Readdirnames(0))
	fmt.Println(f.Close(), f.Close(), f.Sync(), f.SetDeadline(time.Now()), int(f.Fd()))
	fmt.Println(f.Write(buffer))
	fmt.Println(f.Read(nil))
	fmt.Println(f.Stat())
	fmt.Println(f.ReadDir(1))

	f, _ = os.OpenFile("x", os.O_WRONLY|os.O_APPEND, 0)
	fmt.Println(f.ReadFrom(strings.NewReader("!")))
	fmt.Println(f.WriteAt(buffer, 0))
	fmt.Println(f.Read(buffer))
	f.Close()
	_, err = os.OpenFile("x", os.O_CREATE|os.O_EXCL, 0o600)
	fmt.Println(err, os.IsExist(err), (*os.File)(nil).Close())

	os.Chtimes("x", time.Time{}, time.Unix(1e9, 5))
	info, _ := os.Stat("./x")
	fmt.Println(info.Name(), info.Size(), info.Mode(), info.ModTime().UTC(), info.Sys().(*syscall.Stat_t).Nlink)
}

func directories() {
	fmt.Println(os.MkdirAll("d/e/f/", 0o755), os.MkdirAll("d/e/.", 0o755), os.MkdirAll("x/y", 0o755), os.Mkdir("d", 0o755))
	fmt.Println(os.Symlink("../x", "d/link"), os.Link("x", "d/hard"), os.Symlink("x", "d"), os.Link("none", "n"))
	fmt.Println(os.Rename("x", "d"), os.Rename("none", "d"), os.Remove("d"), os.Remove("none"))
	fmt.Println(os.Readlink("d/link"))
	fmt.Println(os.Readlink("x"))
	fmt.Println(os.ReadDir("d"))
	fmt.Println(os.ReadDir("x"))
	target, _ := os.Stat("d/link")
	link, _ := os.Lstat("d/link")
	hard, _ := os.Stat("d/hard")
	fmt.Println(os.SameFile(target, hard), os.SameFile(target, link), link.Mode())
	infos, _ := ioutil.ReadDir("d")
	fmt.Println(infos[0].Name(), infos[1].Size())

	d, _ := os.Open("d")
	for err := error(nil); err == nil; {
		var names []string
		names, err = d.Readdirnames(2)
		fmt.Println(len(names), err)
	}
	d.Seek(0, io.SeekStart)
	entries, err := d.ReadDir(-1)
	fmt.Println(len(entries), err, d.Close())

	fmt.Println(os.CopyFS("copy", os.DirFS("d")), os.CopyFS("copy", os.DirFS("d")))
	fmt.Println(fs.Glob(os.DirFS("copy"), "*/*"))
	fmt.Println(fs.ReadFile(os.DirFS("copy"), "link"))
	fmt.Println(os.DirFS("d").Open("../x"))
	fmt.Println(fs.Stat(os.DirFS("d"), "none"))
	fmt.Println(os.RemoveAll("d/"), os.RemoveAll("d"), os.RemoveAll(""), os.RemoveAll("."), os.RemoveAll("x/y"))
	fmt.Println(os.ReadDir("."))

	f, _ := os.CreateTemp("copy", "a*b*.txt")
	fmt.Println(strings.HasPrefix(f.Name(), "copy/a*b"), strings.HasSuffix(f.Name(), ".txt"), f.Close())
	fmt.Println(os.CreateTemp("", "a/b"))
	fmt.Println(os.MkdirTemp("none", ""))
	fmt.Println(os.Chdir("none"), os.Truncate("copy", 0), os.Chmod("none", 0))
}

func main() {
	scratch, _ := os.MkdirTemp("", "files")
	defer os.RemoveAll(scratch)
	os.Chdir(scratch)
	files()
	directories()
}
