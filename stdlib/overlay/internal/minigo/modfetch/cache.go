package modfetch

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode"
)

// A cache is laid out as the go command's, and the two may use one folder at the same time. Nothing
// gets its real name in it before it is whole and verified.
type cache struct {
	folder        string
	staysWritable bool
}

// escape writes Azure as !azure, since some file systems ignore case.
func escape(name string) string {
	var escaped strings.Builder
	for _, letter := range name {
		if unicode.IsUpper(letter) {
			escaped.WriteByte('!')
		}
		escaped.WriteRune(unicode.ToLower(letter))
	}
	return escaped.String()
}

func (c cache) file(d download, extension string) string {
	return filepath.Join(c.folder, "cache/download", escape(d.path), "@v", escape(d.version)+"."+extension)
}

func (c cache) source(d download) string { return filepath.Join(c.folder, escape(d.String())) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (c cache) has(d download) bool {
	if d.kind == "mod" {
		return exists(c.file(d, "mod"))
	}
	return exists(c.source(d)) && exists(c.file(d, "ziphash")) && !exists(c.file(d, "partial"))
}

func (c cache) add(ctx context.Context, d download, source proxies) error {
	lock, err := c.lock(d)
	if err != nil {
		return err
	}
	defer lock.Close()
	if c.has(d) {
		return nil // Another process had the lock first.
	}
	// Until it is verified the download has no name, so not even SIGKILL can leave it behind.
	file, err := os.CreateTemp(filepath.Dir(lock.Name()), "*.tmp")
	if err != nil {
		return err
	}
	defer file.Close()
	if err := os.Remove(file.Name()); err != nil {
		return err
	}
	if d.kind == "zip" {
		fmt.Fprintln(os.Stderr, "minigo: downloading", d.path, d.version)
	}
	if err := source.fetch(ctx, d, file); err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	contents := func() *io.SectionReader { return io.NewSectionReader(file, 0, info.Size()) }
	if d.kind == "zip" {
		err = c.addSource(d, contents())
	} else {
		open := func() (io.ReadCloser, error) { return io.NopCloser(contents()), nil }
		err = verify([]member{{"go.mod", open}}, d.sum)
	}
	if err != nil {
		return err
	}
	return install(c.file(d, d.kind), contents())
}

// lock waits for the lock that the go command takes too. Closing the file gives it up.
func (c cache) lock(d download) (*os.File, error) {
	path := c.file(d, "lock")
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	for err = syscall.EINTR; err == syscall.EINTR; {
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func (c cache) addSource(d download, zipped *io.SectionReader) error {
	archive, err := zip.NewReader(zipped, zipped.Size())
	if err != nil {
		return err
	}
	if err := verifyZip(archive, d); err != nil {
		return err
	}
	draft := c.source(d) + ".tmp"
	defer removeTree(draft)
	// A process that was killed may have left either, or the go command's mark of that.
	if err := errors.Join(removeTree(draft), removeTree(c.source(d)), os.RemoveAll(c.file(d, "partial"))); err != nil {
		return err
	}
	if err := unpack(archive, d.String()+"/", draft); err != nil {
		return err
	}
	if err := install(c.file(d, "ziphash"), strings.NewReader(d.sum)); err != nil {
		return err
	}
	if err := os.Rename(draft, c.source(d)); err != nil || c.staysWritable {
		return err
	}
	return setFolderModes(c.source(d), 0o555)
}

// unpack makes only plain files and folders, whatever modes the archive gives.
func unpack(archive *zip.Reader, prefix, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, file := range archive.File {
		if strings.HasSuffix(file.Name, "/") {
			continue
		}
		path := filepath.Join(folder, strings.TrimPrefix(file.Name, prefix))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		contents, err := file.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(create(path, contents, 0o444), contents.Close()); err != nil {
			return err
		}
	}
	return nil
}

func create(path string, contents io.Reader, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Close())
}

// install makes a file appear whole or not at all. The caller holds the lock.
func install(path string, contents io.Reader) error {
	draft := path + ".tmp"
	os.Remove(draft)
	defer os.Remove(draft)
	if err := create(draft, contents, 0o666); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func setFolderModes(root string, mode fs.FileMode) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return os.Chmod(path, mode)
	})
}

func removeTree(root string) error {
	if !exists(root) {
		return nil
	}
	return errors.Join(setFolderModes(root, 0o755), os.RemoveAll(root))
}
