package os

import (
	"errors"
	"strings"
	"syscall"
)

// Getenv returns the value of an environment variable, or "" if it is not set.
func Getenv(key string) string {
	value, _ := LookupEnv(key)
	return value
}

// LookupEnv returns the value of an environment variable and whether it is set.
func LookupEnv(key string) (string, bool) { return syscall.Getenv(key) }

// Setenv sets an environment variable.
func Setenv(key, value string) error { return NewSyscallError("setenv", syscall.Setenv(key, value)) }

// Unsetenv removes an environment variable.
func Unsetenv(key string) error { return syscall.Unsetenv(key) }

// Clearenv removes every environment variable.
func Clearenv() { syscall.Clearenv() }

// Environ returns every environment variable as "key=value".
func Environ() []string { return syscall.Environ() }

// ExpandEnv is Expand with the environment's values.
func ExpandEnv(s string) string { return Expand(s, Getenv) }

// Expand replaces each $name and ${name} in s by mapping(name).
func Expand(s string, mapping func(string) string) string {
	var expanded strings.Builder
	for {
		literal, rest, found := strings.Cut(s, "$")
		expanded.WriteString(literal)
		if !found {
			return expanded.String()
		}
		var name string
		if name, s = cutVariable(rest); name != "" {
			expanded.WriteString(mapping(name))
		} else if len(s) == len(rest) {
			expanded.WriteByte('$')
		}
	}
}

// cutVariable takes the name that follows a dollar. It takes a malformed brace too, as no name.
func cutVariable(s string) (name, rest string) {
	if s == "" {
		return "", ""
	}
	if s[0] == '{' {
		if name, rest, closed := strings.Cut(s[1:], "}"); closed {
			return name, rest
		}
		return "", s[1:]
	}
	if strings.Contains("0123456789!#$*-?@", s[:1]) {
		return s[:1], s[1:]
	}
	length := 0
	for length < len(s) && (s[length] == '_' || s[length]-'0' < 10 || (s[length]|0x20)-'a' < 26) {
		length++
	}
	return s[:length], s[length:]
}

// UserHomeDir returns $HOME.
func UserHomeDir() (string, error) {
	if home := Getenv("HOME"); home != "" {
		return home, nil
	}
	return "", errors.New("$HOME is not defined")
}

// UserCacheDir returns $XDG_CACHE_HOME, or else $HOME/.cache.
func UserCacheDir() (string, error) { return userDirectory("XDG_CACHE_HOME", "/.cache") }

// UserConfigDir returns $XDG_CONFIG_HOME, or else $HOME/.config.
func UserConfigDir() (string, error) { return userDirectory("XDG_CONFIG_HOME", "/.config") }

func userDirectory(variable, underHome string) (string, error) {
	switch chosen, home := Getenv(variable), Getenv("HOME"); {
	case strings.HasPrefix(chosen, "/"):
		return chosen, nil
	case chosen != "":
		return "", errors.New("path in $" + variable + " is relative")
	case home != "":
		return home + underHome, nil
	}
	return "", errors.New("neither $" + variable + " nor $HOME are defined")
}
