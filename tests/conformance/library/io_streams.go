// The adapters of package io at their limits.
package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

type short struct{}

func (short) Write(p []byte) (int, error) { return len(p) / 2, nil }

func main() {
	text := strings.NewReader
	buffer := make([]byte, 4)
	fmt.Println(io.ReadFull(text("ab"), buffer))
	fmt.Println(io.ReadFull(text(""), buffer))
	fmt.Println(io.ReadAtLeast(text("abcdef"), buffer, 5))
	fmt.Println(io.CopyN(io.Discard, text("ab"), 3))
	fmt.Println(io.Copy(short{}, io.LimitReader(text("abcdef"), 4)))

	var seen, twin strings.Builder
	all, err := io.ReadAll(io.TeeReader(io.MultiReader(text("ab"), text(""), text("c")), io.MultiWriter(&seen, &twin)))
	fmt.Println(string(all), err, seen.String(), twin.String())

	section := io.NewSectionReader(text("0123456789"), 2, 5)
	fmt.Println(section.Seek(-2, io.SeekEnd))
	fmt.Println(section.Read(buffer))
	fmt.Println(section.ReadAt(buffer, 3))
	fmt.Println(section.Seek(-1, io.SeekStart))
	fmt.Println(section.Seek(0, 9))

	r, w := io.Pipe()
	go func() {
		io.WriteString(w, "through the pipe")
		w.CloseWithError(errors.New("gave up"))
	}()
	all, err = io.ReadAll(r)
	fmt.Println(string(all), err, r.Close())
	fmt.Println(w.Write(buffer))
}
