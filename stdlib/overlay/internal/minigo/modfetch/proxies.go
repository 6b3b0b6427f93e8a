package modfetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"
)

// A proxy that sends nothing for this long is given up.
const longestSilence = 2 * time.Minute

var errNeedsVersionControl = errors.New("minigo downloads only from a proxy, not from version " +
	"control; use `go mod download` or `go mod vendor`")

// proxies are the places that GOPROXY lists.
type proxies struct {
	list    string
	private string // GONOPROXY
	logins  []login
}

// fetch empties the file, and fills it from the first proxy that has the download. After a comma the
// next proxy is asked only if the last one lacked it, and after a bar whatever went wrong.
func (p proxies) fetch(ctx context.Context, d download, file *os.File) error {
	if p.isPrivate(d.path) {
		return fmt.Errorf("it matches GONOPROXY or GOPRIVATE, and %w", errNeedsVersionControl)
	}
	var faults []error
	for rest := p.list; rest != "" && ctx.Err() == nil; {
		address, separator := rest, byte(0)
		if end := strings.IndexAny(rest, ",|"); end >= 0 {
			address, separator = rest[:end], rest[end]
		}
		rest = rest[min(len(address)+1, len(rest)):]
		switch address = strings.TrimSpace(address); address {
		case "":
			continue
		case "off":
			return errors.Join(append(faults, errors.New("module lookup disabled by GOPROXY=off"))...)
		case "direct":
			return errors.Join(append(faults, errNeedsVersionControl)...)
		}
		err := p.fetchFrom(ctx, address, d, file)
		if err == nil {
			return nil
		}
		faults = append(faults, err)
		if separator != '|' && !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if len(faults) == 0 {
		return errors.Join(ctx.Err(), errors.New("GOPROXY names no proxy"))
	}
	return errors.Join(faults...)
}

// isPrivate reports whether a pattern matches the module's path, or its first elements.
func (p proxies) isPrivate(module string) bool {
	for pattern := range strings.SplitSeq(p.private, ",") {
		pattern = strings.TrimSuffix(pattern, "/")
		for prefix := module; prefix != "."; prefix = path.Dir(prefix) {
			if matches, _ := path.Match(pattern, prefix); matches {
				return true
			}
		}
	}
	return false
}

func (p proxies) fetchFrom(ctx context.Context, address string, d download, file *os.File) error {
	if !strings.Contains(address, ":/") {
		address = "https://" + address
	}
	place, err := url.Parse(address)
	if err != nil {
		return errors.New("GOPROXY holds a malformed address") // It may hold a password too.
	}
	place = place.JoinPath(escape(d.path), "@v", escape(d.version)+"."+d.kind)
	if place.User == nil {
		place.User = loginFor(p.logins, place)
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(longestSilence, func() { cancel(errors.New("the proxy is silent")) })
	defer watchdog.Stop()
	body, err := open(ctx, place)
	if err == nil {
		defer body.Close()
		err = replaceContents(file, watchedReader{body, watchdog}, largest(d.kind))
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", place.Redacted(), err)
	}
	return nil
}

func open(ctx context.Context, place *url.URL) (io.ReadCloser, error) {
	if place.Scheme == "file" {
		return os.Open(place.Path)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, place.String(), nil)
	if err != nil {
		return nil, err
	}
	client := http.Client{CheckRedirect: checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err) // The rest repeats the address.
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, statusError(response.StatusCode)
	}
	return response.Body, nil
}

// checkRedirect keeps a request that began over HTTPS, and its password, from going on in the clear.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	const mostRedirects = 10
	if earlier[0].URL.Scheme == "https" && next.URL.Scheme != "https" {
		return errors.New("the proxy redirects from HTTPS to an insecure address")
	}
	if len(earlier) >= mostRedirects {
		return errors.New("the proxy redirects too often")
	}
	return nil
}

type statusError int

func (code statusError) Error() string {
	return fmt.Sprintf("%d %s", int(code), http.StatusText(int(code)))
}

func (code statusError) Is(target error) bool {
	return target == fs.ErrNotExist && (code == http.StatusNotFound || code == http.StatusGone)
}

// A watchedReader puts its timer off whenever it is read.
type watchedReader struct {
	source io.Reader
	timer  *time.Timer
}

func (r watchedReader) Read(buffer []byte) (int, error) {
	r.timer.Reset(longestSilence)
	return r.source.Read(buffer)
}

func replaceContents(file *os.File, source io.Reader, limit int64) error {
	if err := file.Truncate(0); err != nil {
		return err
	}
	size, err := io.Copy(io.NewOffsetWriter(file, 0), io.LimitReader(source, limit+1))
	if size > limit {
		return fmt.Errorf("it is larger than %d MB", limit>>20)
	}
	return err
}
