package pprof

import (
	"internal/profilerecord"
	"runtime"
	"unsafe"
)

//minigo:omit pprof_fpunwindExpand

// Go lists the goroutineleak profile only under an experiment, which is off.

func runtime_goroutineleakcount() int { panic(noLeakProfile) }
func runtime_goroutineLeakGC()        { panic(noLeakProfile) }

func pprof_goroutineLeakProfileWithLabels([]profilerecord.StackRecord, []unsafe.Pointer) (int, bool) {
	panic(noLeakProfile)
}

// Bytecode lies in no file, so there is one mapping, for all addresses. It tells pprof that the
// profile has its function names already.
func (b *profileBuilder) readMapping() { b.addMappingEntry(0, 0, 0, "", "", true) }

func runtime_FrameStartLine(f *runtime.Frame) int     { return startLine(f.PC) }
func runtime_FrameSymbolName(f *runtime.Frame) string { return f.Function }

// The whole profile comes at once, when it has stopped. A record is its length, a time that is not
// used, a count and a stack, and the first has the rate for its count.
func readProfile() (data []uint64, tags []unsafe.Pointer, eof bool) {
	record := func(count int64, stack []uintptr, labels unsafe.Pointer) {
		data = append(data, uint64(3+len(stack)), 0, uint64(count))
		for _, pc := range stack {
			data = append(data, uint64(pc))
		}
		tags = append(tags, labels)
	}
	readCPUProfile(record)
	return data, tags, true
}

//minigo:additions

const noLeakProfile = "minigo has no goroutineleak profile; use `minigo run --leaks`"

func startLine(pc uintptr) int

//go:linkname readCPUProfile runtime.readCPUProfile
func readCPUProfile(record func(count int64, stack []uintptr, labels unsafe.Pointer))

// Waits are timed in nanoseconds.
func runtime_cyclesPerSecond() int64 { return 1e9 }
