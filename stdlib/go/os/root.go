package os

import (
	"errors"
	"internal/at"
	"internal/poll"
	"strings"
	"syscall"
	"time"
)

// A Root is an open directory whose methods refuse any name that leads out of it, whether by ".."
// or by a symbolic link. They are otherwise like this package's functions of the same names.
type Root struct {
	fd   *poll.FD
	name string
}

var errEscapes error = errors.New("path escapes from parent")

// OpenRoot opens the directory name as a Root.
func OpenRoot(name string) (*Root, error) {
	number, err := at.Path(name).Open(O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, pathError("open", name, err)
	}
	return newRoot(number, name), nil
}

func newRoot(number int, name string) *Root {
	r := &Root{poll.New(number, false, ErrClosed), name}
	r.fd.CloseWhenUnreachable()
	return r
}

// OpenInRoot opens name for reading, provided that it stays inside dir.
func OpenInRoot(dir, name string) (*File, error) {
	r, err := OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Open(name)
}

// Name returns the name under which r was opened.
func (r *Root) Name() string { return r.name }

// Close frees r. Its methods fail from then on.
func (r *Root) Close() error {
	r.fd.Close()
	return nil
}

// A lastLink says what to do when the last element of a name is a symbolic link.
type lastLink int

const (
	followLink lastLink = iota
	keepLink            // Unless a slash follows it.
	keepEntry           // For the calls that change a directory, which never follow it.
)

// reach walks to name one element at a time, so that the kernel never follows a link for it, and
// calls use with the last element.
func (r *Root) reach(name string, last lastLink, use func(at.Place) error) error {
	const mostLinks = 8
	return r.fd.Control(func(root int) error {
		trail := []int{root}
		defer func() {
			for _, number := range trail[1:] {
				syscall.Close(number)
			}
		}()
		if name == "" {
			return errors.New("empty path")
		}
		for rest, links := name, 0; !strings.HasPrefix(rest, "/"); {
			element, later, slash := strings.Cut(rest, "/")
			rest = strings.TrimLeft(later, "/")
			if element == ".." {
				if len(trail) == 1 {
					break
				}
				syscall.Close(trail[len(trail)-1])
				trail, element = trail[:len(trail)-1], "."
			}
			place := at.Place{Directory: trail[len(trail)-1], Name: element}
			if rest == "" && last == keepEntry {
				if slash {
					place.Name += "/"
				}
				return use(place)
			}
			if target, err := place.Readlink(); err == nil && (slash || last == followLink) {
				if links++; links > mostLinks {
					return syscall.ELOOP
				}
				if slash {
					target += "/"
				}
				rest = target + rest
			} else if rest == "" {
				if info, _ := describe(place, "", at.NoFollow); slash && info != nil && !info.IsDir() {
					return syscall.ENOTDIR
				}
				return use(place)
			} else if element != "." {
				number, err := place.Open(O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
				if err != nil {
					return err
				}
				trail = append(trail, number)
			}
		}
		return errEscapes
	})
}

func (r *Root) do(op, name string, last lastLink, use func(at.Place) error) error {
	return pathError(op, name, r.reach(name, last, use))
}

func (r *Root) openDescriptor(name string, flag int, perm FileMode) (number int, err error) {
	if perm != perm.Perm() {
		return 0, pathError("openat", name, errors.New("unsupported file mode"))
	}
	last := followLink
	if flag&O_CREATE != 0 && (flag&O_EXCL != 0 || strings.HasSuffix(name, "/")) {
		last = keepEntry
	}
	err = r.do("openat", name, last, func(place at.Place) (err error) {
		number, err = place.Open(flag|syscall.O_NOFOLLOW, uint32(perm))
		return err
	})
	return number, err
}

// OpenFile opens a file inside r with the given flags.
func (r *Root) OpenFile(name string, flag int, perm FileMode) (*File, error) {
	number, err := r.openDescriptor(name, flag, perm)
	if err != nil {
		return nil, err
	}
	f := adopt(number, joinPath(r.name, name), flag)
	f.inRoot = true
	return f, nil
}

// OpenRoot opens a directory inside r as another Root.
func (r *Root) OpenRoot(name string) (*Root, error) {
	number, err := r.openDescriptor(name, O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	return newRoot(number, joinPath(r.name, name)), nil
}

// Open opens a file inside r for reading.
func (r *Root) Open(name string) (*File, error) { return r.OpenFile(name, O_RDONLY, 0) }

// Create creates or empties a file inside r, and opens it.
func (r *Root) Create(name string) (*File, error) {
	return r.OpenFile(name, O_RDWR|O_CREATE|O_TRUNC, 0o666)
}

// ReadFile returns the contents of a file inside r.
func (r *Root) ReadFile(name string) ([]byte, error) { return readAndClose(r.Open(name)) }

// WriteFile replaces the contents of a file inside r.
func (r *Root) WriteFile(name string, data []byte, perm FileMode) error {
	return writeWhole(r.OpenFile, name, data, perm)
}

// Stat describes a file inside r.
func (r *Root) Stat(name string) (FileInfo, error) { return r.describe(name, followLink) }

// Lstat is Stat, but describes a symbolic link itself.
func (r *Root) Lstat(name string) (FileInfo, error) { return r.describe(name, keepLink) }

func (r *Root) describe(name string, last lastLink) (info FileInfo, err error) {
	err = r.do("statat", name, last, func(place at.Place) (err error) {
		info, err = describe(place, name, at.NoFollow)
		return err
	})
	return info, err
}

// Readlink returns the target of a symbolic link inside r.
func (r *Root) Readlink(name string) (target string, err error) {
	err = r.do("readlinkat", name, keepLink, func(place at.Place) (err error) {
		target, err = place.Readlink()
		return err
	})
	return target, err
}

// Mkdir creates a directory inside r.
func (r *Root) Mkdir(name string, perm FileMode) error {
	if perm != perm.Perm() {
		return pathError("mkdirat", name, errors.New("unsupported file mode"))
	}
	return r.do("mkdirat", name, keepEntry, func(place at.Place) error { return place.Mkdir(uint32(perm)) })
}

// MkdirAll creates a directory inside r and any parents that it lacks.
func (r *Root) MkdirAll(name string, perm FileMode) error {
	if info, err := r.Stat(strings.TrimRight(name, "/")); err == nil && !info.IsDir() {
		return pathError("mkdirat", name, syscall.EEXIST)
	}
	return makeAll("openat", r.Stat, r.Mkdir, name, perm)
}

// Remove deletes a file or an empty directory inside r.
func (r *Root) Remove(name string) error { return r.do("removeat", name, keepEntry, remove) }

// RemoveAll deletes a name inside r and everything under it.
func (r *Root) RemoveAll(name string) error {
	if name = strings.TrimRight(name, "/"); endsInDot(name) {
		return pathError("RemoveAll", name, syscall.EINVAL)
	}
	err := r.do("RemoveAll", name, keepEntry, func(place at.Place) error { return cause(removeTree(place, name)) })
	if IsNotExist(err) {
		return nil
	}
	return err
}

// Chmod sets the permissions of a file inside r.
func (r *Root) Chmod(name string, mode FileMode) error {
	return r.do("chmodat", name, followLink, func(place at.Place) error { return place.Chmod(kernelMode(mode)) })
}

// Chown sets the owner and group of a file inside r.
func (r *Root) Chown(name string, uid, gid int) error {
	return r.do("chownat", name, followLink, func(place at.Place) error { return place.Chown(uid, gid, at.NoFollow) })
}

// Lchown is Chown, but changes a symbolic link itself.
func (r *Root) Lchown(name string, uid, gid int) error {
	return r.do("lchownat", name, keepLink, func(place at.Place) error { return place.Chown(uid, gid, at.NoFollow) })
}

// Chtimes sets when a file inside r was last read and changed.
func (r *Root) Chtimes(name string, atime time.Time, mtime time.Time) error {
	return r.do("chtimesat", name, followLink, func(place at.Place) error { return place.SetTimes(kernelTimes(atime, mtime)) })
}

// Symlink creates newname inside r as a symbolic link to oldname, which may be anywhere.
func (r *Root) Symlink(oldname, newname string) error {
	err := r.reach(newname, keepEntry, func(place at.Place) error { return place.Symlink(oldname) })
	return linkError("symlinkat", oldname, newname, err)
}

// Rename moves a file within r.
func (r *Root) Rename(oldname, newname string) error {
	return r.between("renameat", oldname, newname, keepEntry, at.Place.Rename)
}

// Link gives a file inside r a second name there.
func (r *Root) Link(oldname, newname string) error {
	return r.between("linkat", oldname, newname, keepLink, at.Place.Link)
}

func (r *Root) between(op, oldname, newname string, last lastLink, use func(from, to at.Place) error) error {
	return linkError(op, oldname, newname, r.reach(oldname, last, func(from at.Place) error {
		return r.reach(newname, keepEntry, func(to at.Place) error { return use(from, to) })
	}))
}
