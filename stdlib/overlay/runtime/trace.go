package runtime

// StartTrace returns an error: Go's trace format describes Go's own runtime. minigo traces its
// scheduler with the flag --trace.
func StartTrace() error {
	return plainError("minigo cannot write Go's execution traces; use `minigo run --trace FILE` to trace its scheduler")
}

// StopTrace does nothing, because no trace can have started.
func StopTrace() {}

// ReadTrace returns nil, which means that there is no trace to read.
func ReadTrace() []byte { return nil }
