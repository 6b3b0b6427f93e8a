package os

import "errors"

// The process is minigo, and /proc would name that.
func executable() (string, error) {
	if path := launcher(); path != "" {
		return path, nil
	}
	return "", errors.New("os.Executable: this program has no file that would run it again")
}

// A sandbox that refuses pidfds with SIGSYS would also stop the C library.
func ignoreSIGSYS()  {}
func restoreSIGSYS() {}

func runtime_beforeExit(exitCode int) {
	if exitHook != nil {
		exitHook()
	}
}

//minigo:additions

var exitHook func()

// setExitHook is for package internal/minigo/cover, which calls it before main.
func setExitHook(hook func()) { exitHook = hook }

// launcher returns a file that runs this program, or nothing.
func launcher() string
