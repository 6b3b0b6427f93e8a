package testing

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

// InternalExample names an example and what its last comment says that it prints.
type InternalExample struct {
	Name      string
	F         func()
	Output    string
	Unordered bool
}

func (e InternalExample) run() (passed bool) {
	if options.verbose {
		show(e.Name, "=== RUN   "+e.Name+"\n", false)
	}
	started, finished := time.Now(), false
	stopCapture := captureOutput()
	defer func() {
		complaint := e.compare(stopCapture())
		passed = finished && complaint == ""
		verdict := "FAIL"
		if passed {
			verdict = "PASS"
		}
		if !passed || options.verbose {
			seconds := time.Since(started).Seconds()
			show(e.Name, fmt.Sprintf("--- %s: %s (%.2fs)\n%s", verdict, e.Name, seconds, complaint), false)
		}
	}()
	e.F()
	finished = true
	return
}

// captureOutput replaces os.Stdout until stop is called, which returns what was written.
func captureOutput() (stop func() string) {
	reader, writer, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	original, captured := os.Stdout, make(chan []byte)
	os.Stdout = writer
	go func() {
		text, _ := io.ReadAll(reader)
		reader.Close()
		captured <- text
	}()
	return func() string {
		os.Stdout = original
		writer.Close()
		return string(<-captured)
	}
}

// compare returns "" if the example printed what it should, and otherwise both texts.
func (e InternalExample) compare(printed string) string {
	got, want := strings.TrimSpace(printed), strings.TrimSpace(e.Output)
	sortedLines := func(text string) []string { return slices.Sorted(strings.SplitSeq(text, "\n")) }
	switch {
	case got == want, e.Unordered && slices.Equal(sortedLines(got), sortedLines(want)):
		return ""
	case e.Unordered:
		return "got:\n" + printed + "\nwant (unordered):\n" + e.Output + "\n"
	}
	return "got:\n" + got + "\nwant:\n" + want + "\n"
}
