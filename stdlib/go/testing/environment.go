package testing

import (
	"fmt"
	"os"
	"strings"
	"unicode"
)

const parallelConflict = "testing: test using t.Setenv, t.Chdir, or cryptotest.SetGlobalRandom can not use t.Parallel"

// TempDir returns a new, empty folder, which is removed when the test is over.
func (n *node) TempDir() string {
	n.tempMu.Lock()
	defer n.tempMu.Unlock()
	if _, err := os.Stat(n.tempRoot); err != nil {
		n.tempRoot = n.makeTempRoot()
	}
	n.tempCount++
	folder := fmt.Sprintf("%s/%03d", n.tempRoot, n.tempCount)
	if err := os.Mkdir(folder, 0o777); err != nil {
		n.Fatalf("TempDir: %v", err)
	}
	return folder
}

func (n *node) makeTempRoot() string {
	prefix := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return -1
	}, n.name[:min(len(n.name), 64)])
	folder, err := os.MkdirTemp(os.Getenv("GOTMPDIR"), prefix)
	if err != nil {
		n.Fatalf("TempDir: %v", err)
	}
	n.Cleanup(func() {
		if err := os.RemoveAll(folder); err != nil {
			n.Errorf("TempDir RemoveAll cleanup: %v", err)
		}
	})
	return folder
}

// ArtifactDir returns the test's folder for output files. It is removed when the test is over.
func (n *node) ArtifactDir() string {
	n.mu.Lock()
	folder := n.artifactDir
	n.mu.Unlock()
	if folder != "" {
		return folder
	}
	folder = n.TempDir()
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.artifactDir == "" {
		n.artifactDir = folder
	}
	return n.artifactDir
}

// The environment and the working directory are the whole process's, so no parallel test may
// change them.
func (n *node) claimProcess() {
	for above := n; above != nil; above = above.parent {
		if above.get(&above.parallel) {
			panic(parallelConflict)
		}
	}
	n.set(&n.changesEnv)
}

// Setenv sets an environment variable until the test is over. A parallel test may not call it.
func (n *node) Setenv(key, value string) {
	n.claimProcess()
	previous, wasSet := os.LookupEnv(key)
	if err := os.Setenv(key, value); err != nil {
		n.Fatalf("cannot set environment variable: %v", err)
	}
	n.Cleanup(func() {
		if wasSet {
			os.Setenv(key, previous)
		} else {
			os.Unsetenv(key)
		}
	})
}

// Chdir changes the working directory until the test is over. A parallel test may not call it.
func (n *node) Chdir(dir string) {
	n.claimProcess()
	previous, err := os.Getwd()
	if err == nil {
		err = os.Chdir(dir)
	}
	if err == nil && !strings.HasPrefix(dir, "/") {
		dir, err = os.Getwd()
	}
	if err != nil {
		n.Fatal(err)
	}
	n.Setenv("PWD", dir)
	n.Cleanup(func() {
		if err := os.Chdir(previous); err != nil {
			panic("testing.Chdir: " + err.Error())
		}
	})
}
