// Package iter names the types of functions that a range loop can run over.
package iter

// A Seq passes each value of a sequence to yield, until yield returns false.
type Seq[V any] func(yield func(V) bool)

// A Seq2 is a Seq of pairs, such as keys with their values.
type Seq2[K, V any] func(yield func(K, V) bool)
