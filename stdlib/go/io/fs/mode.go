package fs

import (
	"strconv"
	"time"
)

// A FileMode holds a file's kind in its high bits and its permissions in the low nine.
type FileMode uint32

// The bits of a FileMode, each with the letter that String shows for it.
const (
	ModeDir        FileMode = 1 << 31 // d
	ModeAppend     FileMode = 1 << 30 // a
	ModeExclusive  FileMode = 1 << 29 // l
	ModeTemporary  FileMode = 1 << 28 // T
	ModeSymlink    FileMode = 1 << 27 // L
	ModeDevice     FileMode = 1 << 26 // D
	ModeNamedPipe  FileMode = 1 << 25 // p
	ModeSocket     FileMode = 1 << 24 // S
	ModeSetuid     FileMode = 1 << 23 // u
	ModeSetgid     FileMode = 1 << 22 // g
	ModeCharDevice FileMode = 1 << 21 // c
	ModeSticky     FileMode = 1 << 20 // t
	ModeIrregular  FileMode = 1 << 19 // ?

	ModeType          = ModeDir | ModeSymlink | ModeDevice | ModeNamedPipe | ModeSocket | ModeCharDevice | ModeIrregular
	ModePerm FileMode = 0o777
)

// String returns the mode much as ls shows it, such as "drwxr-xr-x".
func (m FileMode) String() string {
	text := m.kindLetters()
	for i := range 9 {
		if m&(0o400>>i) != 0 {
			text += "rwx"[i%3 : i%3+1]
		} else {
			text += "-"
		}
	}
	return text
}

func (m FileMode) kindLetters() (text string) {
	for i, letter := range "dalTLDpSugct?" {
		if m&(ModeDir>>i) != 0 {
			text += string(letter)
		}
	}
	if text == "" {
		return "-"
	}
	return text
}

// IsDir reports whether the file is a directory.
func (m FileMode) IsDir() bool { return m&ModeDir == ModeDir }

// IsRegular reports whether the file is a plain one.
func (m FileMode) IsRegular() bool { return m.Type() == 0 }

// Perm keeps only the permission bits.
func (m FileMode) Perm() FileMode { return m & ModePerm }

// Type keeps only the bits that tell the file's kind.
func (m FileMode) Type() FileMode { return m & ModeType }

// FormatFileInfo returns one line such as "-rw-r--r-- 100 1970-01-01 12:00:00 hello.go".
func FormatFileInfo(info FileInfo) string {
	return info.Mode().String() + " " + strconv.FormatInt(info.Size(), 10) + " " +
		info.ModTime().Format(time.DateTime) + " " + markDirectory(info.Name(), info.IsDir())
}

// FormatDirEntry returns one line such as "d subdir/" or "- hello.go".
func FormatDirEntry(dir DirEntry) string {
	return dir.Type().kindLetters() + " " + markDirectory(dir.Name(), dir.IsDir())
}

func markDirectory(name string, isDirectory bool) string {
	if isDirectory {
		return name + "/"
	}
	return name
}
