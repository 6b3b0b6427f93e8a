package syscall

import "sync"

// The program works on a copy of the environment, as the C library's is not safe for threads.
var (
	environmentMutex sync.Mutex
	environment      []string = inheritedEnvironment()
)

func inheritedEnvironment() []string

func defines(entry, key string) bool {
	return len(entry) > len(key) && entry[len(key)] == '=' && entry[:len(key)] == key
}

// Getenv returns the value of a variable and whether it is set.
func Getenv(key string) (value string, found bool) {
	environmentMutex.Lock()
	defer environmentMutex.Unlock()
	for _, entry := range environment {
		if defines(entry, key) && key != "" && !containsByte(key, '=') {
			return entry[len(key)+1:], true
		}
	}
	return "", false
}

// Setenv sets a variable.
func Setenv(key, value string) error {
	setting := key + "=" + value
	if key == "" || containsByte(key, '=') || containsByte(setting, 0) {
		return EINVAL
	}
	environmentMutex.Lock()
	defer environmentMutex.Unlock()
	for i, entry := range environment {
		if defines(entry, key) {
			environment[i] = setting
			return nil
		}
	}
	environment = append(environment, setting)
	return nil
}

// Unsetenv removes a variable.
func Unsetenv(key string) error {
	environmentMutex.Lock()
	defer environmentMutex.Unlock()
	kept := environment[:0]
	for _, entry := range environment {
		if !defines(entry, key) || containsByte(key, '=') {
			kept = append(kept, entry)
		}
	}
	environment = kept
	return nil
}

// Clearenv removes every variable.
func Clearenv() {
	environmentMutex.Lock()
	defer environmentMutex.Unlock()
	environment = nil
}

// Environ returns every variable as "key=value".
func Environ() []string {
	environmentMutex.Lock()
	defer environmentMutex.Unlock()
	return append([]string{}, environment...)
}
