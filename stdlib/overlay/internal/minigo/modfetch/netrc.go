package modfetch

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// A login is an entry of the user's .netrc. Its machine may go on with a port or a path.
type login struct{ machine, name, password string }

// readNetrc returns nothing if there is no file to read.
func readNetrc() (logins []login) {
	path := os.Getenv("NETRC")
	if home, err := os.UserHomeDir(); path == "" && err == nil {
		path = filepath.Join(home, ".netrc")
	}
	text, _ := os.ReadFile(path)
	words := wordsOutsideMacros(strings.TrimPrefix(string(text), "\ufeff"))
	// The default entry comes last. It is not used, since it would give a password to any proxy.
	for ; len(words) >= 2 && words[0] != "default"; words = words[2:] {
		switch key, value, last := words[0], words[1], len(logins)-1; {
		case key == "machine":
			logins = append(logins, login{machine: value})
		case key == "login" && last >= 0:
			logins[last].name = value
		case key == "password" && last >= 0:
			logins[last].password = value
		}
	}
	return logins
}

// A macro's text runs to the next empty line.
func wordsOutsideMacros(text string) (words []string) {
	isInMacro := false
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0:
			isInMacro = false
		case isInMacro || strings.HasPrefix(fields[0], "#"):
		default:
			words = append(words, fields...)
			isInMacro = len(fields) >= 2 && fields[len(fields)-2] == "macdef"
		}
	}
	return words
}

// loginFor returns the entry that names most of the address, or nil. A password is sent only over
// HTTPS.
func loginFor(logins []login, place *url.URL) *url.Userinfo {
	var best login
	for _, each := range logins {
		prefix := strings.TrimSuffix(each.machine, "/") + "/"
		fits := strings.HasPrefix(place.Host+"/"+strings.TrimPrefix(place.Path, "/"), prefix)
		if fits && each.name != "" && each.password != "" && len(each.machine) > len(best.machine) {
			best = each
		}
	}
	if place.Scheme != "https" || best.machine == "" {
		return nil
	}
	return url.UserPassword(best.name, best.password)
}
