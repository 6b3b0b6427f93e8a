// Package atomic has the few types that packages outside Go's runtime take from it.
package atomic

//minigo:omit *

import "sync/atomic"

type (
	Int32  = atomic.Int32
	Uint32 = atomic.Uint32
	Uint64 = atomic.Uint64
)
