package trace

//minigo:omit runtime_readTrace

// Tracing never starts, since runtime.StartTrace refuses, so these have nothing to do.

func runtime_traceAdvance(stopTrace bool)                 {}
func userTaskCreate(id, parentID uint64, taskType string) {}
func userTaskEnd(id uint64)                               {}
func userRegion(id, mode uint64, regionType string)       {}
func userLog(id uint64, category, message string)         {}

// The flight recorder asks this before it tries to start.
func runtime_traceClockUnitsPerSecond() uint64 { return 1e9 }
