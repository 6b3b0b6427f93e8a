// Package gofmt is the Go half of minigo fmt. Its arguments are the files to format.
package gofmt

import (
	"bytes"
	"errors"
	"flag"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"internal/diff"
	"io"
	"os"
)

const standardInput = "-"

// Main exits with 1 if a file could not be formatted, or if one that is only checked would change.
func Main() {
	checks := flag.Bool("check", false, "name the files that would change")
	showsDiff := flag.Bool("diff", false, "show how they would")
	failed := flag.Bool("failed", false, "a fault has already been reported")
	flag.Parse()

	for _, path := range flag.Args() {
		before, after, err := load(path)
		changed := err == nil && !bytes.Equal(before, after)
		switch {
		case err != nil:
		case *showsDiff:
			_, err = os.Stdout.Write(diff.Diff(path+".orig", before, path, after))
		case path == standardInput && !*checks:
			_, err = os.Stdout.Write(after)
		case changed:
			if !*checks {
				err = rewrite(path, before, after)
			}
			if err == nil {
				_, err = os.Stdout.WriteString(path + "\n")
			}
		}
		if err != nil {
			scanner.PrintError(os.Stderr, err)
		}
		*failed = *failed || err != nil || changed && (*checks || *showsDiff)
	}
	if *failed {
		os.Exit(1)
	}
}

// load returns a file's text as it is, and as it should be.
func load(path string) (before, after []byte, err error) {
	if path == standardInput {
		before, err = io.ReadAll(os.Stdin)
	} else {
		before, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, nil, err
	}

	// A script's first line is not Go. An empty line in its place keeps the numbers of the others.
	var script []byte
	source := before
	if bytes.HasPrefix(before, []byte("#!")) {
		line, _, _ := bytes.Cut(before, []byte("\n"))
		source = before[len(line):]
		script = append(bytes.Clone(bytes.TrimRight(line, "\r")), '\n')
		if bytes.HasPrefix(source, []byte("\n\n")) {
			script = append(script, '\n')
		}
	}
	after, err = formatted(path, source)
	return before, append(script, after...), err
}

// Editors pipe in parts of files, but one on disk must be whole.
func formatted(path string, source []byte) ([]byte, error) {
	if path == standardInput {
		return format.Source(source)
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = format.Node(&text, positions, file)
	return text.Bytes(), err
}

// rewrite works in place, so that the file keeps its owner, mode and links. What the file gains is
// written first: if the disk is full, that fails before any old byte has been lost.
func rewrite(path string, before, after []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	common := min(len(before), len(after))
	if _, err := file.WriteAt(after[common:], int64(common)); err != nil {
		return errors.Join(err, file.Truncate(int64(len(before))), file.Close())
	}
	if _, err := file.WriteAt(after[:common], 0); err != nil {
		_, restoring := file.WriteAt(before[:common], 0)
		return errors.Join(err, restoring, file.Truncate(int64(len(before))), file.Close())
	}
	return errors.Join(file.Truncate(int64(len(after))), file.Close())
}
