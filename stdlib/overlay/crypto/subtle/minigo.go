package subtle

// Only arm64 has a mode for data-independent timing.

func setDITEnabled() bool { return false }
func setDITDisabled()     {}
