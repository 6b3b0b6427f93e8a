package modfetch

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// largest is the go command's limit on a download. That on a zip also holds for it unpacked.
func largest(kind string) int64 {
	if kind == "zip" {
		return 500 << 20
	}
	return 16 << 20
}

// A member is one of the files that a checksum covers.
type member struct {
	name string
	open func() (io.ReadCloser, error)
}

// verify compares go.sum's checksum with that of the files, which is the SHA-256 of what sha256sum
// would print for them in the order of their names.
func verify(members []member, expected string) error {
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
	listing := sha256.New()
	for _, m := range members {
		contents, err := m.open()
		if err != nil {
			return err
		}
		digest := sha256.New()
		_, err = io.Copy(digest, contents)
		contents.Close()
		if err != nil {
			return err
		}
		fmt.Fprintf(listing, "%x  %s\n", digest.Sum(nil), m.name)
	}
	if found := "h1:" + base64.StdEncoding.EncodeToString(listing.Sum(nil)); found != expected {
		return fmt.Errorf("checksum mismatch\n\tdownloaded: %s\n\tgo.sum:     %s", found, expected)
	}
	return nil
}

// verifyZip also sees to it that every file stays in the module's folder, and that they are not too
// large together. Package zip holds each file to the size that it declares.
func verifyZip(archive *zip.Reader, d download) error {
	room := uint64(largest("zip"))
	var members []member
	for _, file := range archive.File {
		name, isInside := strings.CutPrefix(file.Name, d.String()+"/")
		isValid := name == "" || fs.ValidPath(strings.TrimSuffix(name, "/"))
		if !isInside || !isValid || strings.ContainsAny(name, "\\\n") {
			return fmt.Errorf("the zip holds %q, which is not a path inside the module", file.Name)
		}
		if file.UncompressedSize64 > room {
			return fmt.Errorf("the zip holds more than %d MB", largest("zip")>>20)
		}
		room -= file.UncompressedSize64
		members = append(members, member{file.Name, file.Open})
	}
	return verify(members, d.sum)
}
