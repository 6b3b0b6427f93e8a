package godebug

import (
	"internal/godebugs"
	"sync"
	_ "unsafe" // For go:linkname.
)

func setUpdate(update func(defaults, environment string)) {
	notify := func(environment string) { update(defaultSettings(), environment) }
	onChange = notify
	if version, settings := builtWith(); version < currentVersion || settings+current() != "" {
		notify(current())
	}
}

func registerMetric(name string, read func() uint64) { metricReaders.Store(name, read) }

// The runtime counts the uses of its one setting, panicnil, by itself.
func setNewIncNonDefault(func(name string) func()) {}

//minigo:additions

const currentVersion = 26

//go:linkname onChange runtime.onGodebugChange
var onChange func(environment string)

// A setting is here, by its metric's name, once it has had an effect.
var metricReaders sync.Map

// ReadMetric returns how often the setting behind a metric has changed what the program does.
func ReadMetric(name string) uint64 {
	if read, ok := metricReaders.Load(name); ok {
		return read.(func() uint64)()
	}
	return 0
}

//go:linkname current runtime.currentGodebug
func current() string

// builtWith returns the minor number of the go line, and what go.mod and //go:debug set.
func builtWith() (version int, settings string)

// A program keeps the behaviour of the Go that it was written for. Later settings win.
func defaultSettings() string {
	version, settings := builtWith()
	defaults := ""
	for _, info := range godebugs.All {
		if max(version, 20) < info.Changed {
			defaults += info.Name + "=" + info.Old + ","
		}
	}
	return defaults + settings
}
