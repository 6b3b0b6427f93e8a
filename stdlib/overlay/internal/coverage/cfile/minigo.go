package cfile

import "internal/coverage/rtcov"

// Only tests can have counters, and package internal/minigo/cover keeps those.
func getCovCounterList() []rtcov.CovCounterBlob { return nil }
