package godebug

import (
	"internal/godebugs"
	_ "unsafe" // For go:linkname.
)

func setUpdate(update func(defaults, environment string)) {
	notify := func(environment string) { update(defaultSettings(), environment) }
	onChange = notify
	if version, settings := builtWith(); version < currentVersion || settings+current() != "" {
		notify(current())
	}
}

// Package runtime/metrics reads these.
func registerMetric(name string, read func() uint64) { addMetric(name, read) }

// Nothing in minigo's runtime counts its own settings.
func setNewIncNonDefault(func(name string) func()) {}

//minigo:additions

const currentVersion = 26

//go:linkname onChange runtime.onGodebugChange
var onChange func(environment string)

//go:linkname addMetric runtime.addMetric
func addMetric(name string, read func() uint64)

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
