package os

import (
	"internal/at"
	"io"
	"io/fs"
	"slices"
	"strings"
	"syscall"
)

// A DirEntry is one name in a directory.
type DirEntry = fs.DirEntry

type unixDirent struct {
	directory, name string
	kind            FileMode
	info            FileInfo // Nil unless it had to be fetched with the entry.
}

func (d *unixDirent) Name() string   { return d.name }
func (d *unixDirent) IsDir() bool    { return d.kind == ModeDir }
func (d *unixDirent) Type() FileMode { return d.kind }
func (d *unixDirent) String() string { return fs.FormatDirEntry(d) }

func (d *unixDirent) Info() (FileInfo, error) {
	if d.info != nil {
		return d.info, nil
	}
	return Lstat(d.directory + "/" + d.name)
}

// ReadDir returns the entries of a directory, sorted by name.
func ReadDir(name string) ([]DirEntry, error) {
	return listAndClose(OpenFile(name, O_RDONLY|syscall.O_DIRECTORY, 0))
}

func listAndClose(f *File, err error) ([]DirEntry, error) {
	if err != nil {
		return nil, err
	}
	defer f.Close()
	entries, err := f.ReadDir(0)
	slices.SortFunc(entries, func(a, b DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// ReadDir returns the next n entries of the directory f in no set order, and then io.EOF. If n is
// not positive it returns all the rest, and no error at the end.
func (f *File) ReadDir(n int) ([]DirEntry, error) {
	entries := []DirEntry{}
	err := f.list(n, false, func(entry *unixDirent) { entries = append(entries, entry) })
	return entries, err
}

// Readdir is ReadDir with the result of Lstat for each entry.
func (f *File) Readdir(n int) ([]FileInfo, error) {
	infos := []FileInfo{}
	err := f.list(n, true, func(entry *unixDirent) { infos = append(infos, entry.info) })
	return infos, err
}

// Readdirnames is ReadDir with names alone.
func (f *File) Readdirnames(n int) (names []string, err error) {
	names = []string{}
	err = f.list(n, false, func(entry *unixDirent) { names = append(names, entry.name) })
	return names, err
}

func (f *File) list(limit int, withInfo bool, keep func(*unixDirent)) error {
	if f == nil {
		return ErrInvalid
	}
	count := 0
	err := f.fd.Control(func(number int) error {
		f.listingMutex.Lock()
		defer f.listingMutex.Unlock()
		for limit <= 0 || count < limit {
			name, kind, err := f.nextRecord(number)
			if name == "" {
				return err
			}
			entry := &unixDirent{directory: f.name, name: name, kind: modeFromKernel(kind)}
			// A path could lead out of a Root later, so its entries are described at once.
			if withInfo || kind == 0 || f.inRoot {
				entry.info, err = describe(at.Place{Directory: number, Name: name}, name, at.NoFollow)
				if err == syscall.ENOENT {
					continue
				} else if err != nil {
					return err
				}
				entry.kind = entry.info.Mode().Type()
			}
			keep(entry)
			count++
		}
		return nil
	})
	if err == nil && limit > 0 && count == 0 {
		return io.EOF
	}
	return pathError("readdirent", f.name, err)
}

// nextRecord returns no name at the end. The kind is in S_IFMT's bits, or zero if it is unknown.
func (f *File) nextRecord(number int) (name string, kind uint32, err error) {
	const sizeOffset, kindOffset, nameOffset = 16, 18, 19
	for name == "" || name == "." || name == ".." {
		if len(f.listing) == 0 {
			buffer := make([]byte, 8192)
			size, err := syscall.ReadDirent(number, buffer)
			if size <= 0 {
				return "", 0, err
			}
			f.listing = buffer[:size]
		}
		record := f.listing
		size := int(record[sizeOffset]) + int(record[sizeOffset+1])<<8
		name, _, _ = strings.Cut(string(record[nameOffset:size]), "\x00")
		kind, f.listing = uint32(record[kindOffset])<<12, record[size:]
	}
	return name, kind, nil
}
