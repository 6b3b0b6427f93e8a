"""The Go code that feeds a program its inputs and records what it does."""

PRELUDE = """package main

import (
    "encoding/binary"
    "fmt"
    "math"
    "math/bits"
    "os"
    "unsafe"
)

var _, _, _ = binary.LittleEndian, bits.Len, unsafe.Pointer(nil)

var digest uint64

func note(x uint64) { digest = (digest^x^digest>>29)*0x9e3779b97f4a7c15 + 1 }

// Go does not say which NaN an operation gives.
func noteFloat(x float64) {
    if x != x {
        x = 12345
    }
    note(math.Float64bits(x))
}

func noteText(text string) {
    for i := range len(text) {
        note(uint64(text[i]))
    }
}

func notePanic(value any) {
    if failure, ok := value.(error); ok {
        noteText(failure.Error())
    } else if value != nil {
        note(uint64(value.(int)))
    }
}

func same[T any](x T) T { return x }

//go:noinline
func opaque[T any](x T) T { return x }

func bit(holds bool) uint8 {
    if holds {
        return 1
    }
    return 0
}

// Go does not say what a float that is out of range converts to.
func whole(x float64) int64 {
    if x > -9e18 && x < 9e18 {
        return int64(x)
    }
    return 7
}

func upTo(n int) func(func(int) bool) {
    return func(yield func(int) bool) {
        for i := 0; i < n && yield(i); i++ {
        }
    }
}

func guarded(n int) func(func(int) bool) {
    return func(yield func(int) bool) {
        defer note(77)
        for n > 0 && yield(n) {
            n--
        }
    }
}

var specials = [16]float64{
    0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 1, -1, 0.5, -2.5, 0.1,
    5e-324, 1e-45, 3e38, 1 << 53, 1<<24 + 1, math.NaN(),
}

func numbers(n int64) []int32 { return []int32{3, 1, 4, -1, 5, 9, -2, 6, 8, 7, 0, 2}[:n&7+2] }

var state uint64

// Mostly small numbers, which pass bounds checks, and numbers at which some type wraps.
func input() int64 {
    state = state*6364136223846793005 + 1442695040888963407
    near := int64(state>>40%5) - 2
    switch state >> 61 {
    case 0, 1:
        return 1<<[]int{7, 8, 15, 16, 31, 32, 63, 63}[state>>50&7] + near
    case 2:
        return int64(state*state) >> (state >> 30 & 63)
    case 3:
        return near
    }
    return int64(state >> 33 % 10)
}

func attempt(program func(a, b, c int64) int64) {
    defer func() { notePanic(recover()) }()
    note(uint64(program(input(), input(), input())))
}

// Prints one digest for each set of inputs in a round. Later rounds are mixed into those.
func drive(program func(a, b, c int64) int64) {
    var digests [64]uint16
    state = 1
    for i := range rounds * len(digests) {
        digest, kept, keptNumber, keptFunc, shared = 0, nil, nil, nil, record{}
        attempt(program)
        noteKept()
        digests[i%len(digests)] += uint16(digest >> 48)
    }
    fmt.Println(digests)
}
"""
