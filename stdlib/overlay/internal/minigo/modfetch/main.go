// Package modfetch downloads modules into the module cache by the GOPROXY protocol.
//
// minigo decides what is needed, and runs Main in a process of its own. Each download is four
// arguments: the module's path, its version, "mod" or "zip", and the checksum from go.sum. Progress
// goes to standard error, and what went wrong to standard output.
package modfetch

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
)

const downloadsAtOnce = 8

// A download is a module's go.mod or its zip.
type download struct {
	path, version string
	kind          string // "mod" or "zip".
	sum           string
}

func (d download) String() string { return d.path + "@" + d.version }

// Main exits with 0 once all the downloads are in the cache.
func Main() {
	var store cache
	var source proxies
	flag.StringVar(&store.folder, "cache", "", "the module cache")
	flag.BoolVar(&store.staysWritable, "writable", false, "leave its folders writable")
	flag.StringVar(&source.private, "private", "", "patterns of the modules that no proxy may hear of")
	readsNetrc := flag.Bool("netrc", false, "take passwords from .netrc")
	flag.Parse()
	if *readsNetrc {
		source.logins = readNetrc()
	}
	source.list = os.Getenv("GOPROXY")

	// An interrupt cancels the downloads, which then remove their temporary files.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	var group sync.WaitGroup
	turns := make(chan struct{}, downloadsAtOnce)
	faults := make([]error, flag.NArg()/4)
	for i, words := range slices.Collect(slices.Chunk(flag.Args(), 4)) {
		d := download{words[0], words[1], words[2], words[3]}
		group.Go(func() {
			turns <- struct{}{}
			defer func() { <-turns }()
			if err := store.add(ctx, d, source); err != nil {
				faults[i] = fmt.Errorf("%v: %w", d, err)
			}
		})
	}
	group.Wait()
	if err := errors.Join(faults...); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}
