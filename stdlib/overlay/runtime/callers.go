package runtime

import "unsafe"

// callers fills pcs with the calls of the goroutine. Number 0 is the function that calls it.
func callers(skip int, pcs []uintptr) int

// describeCall decodes a value from callers. The name is empty for any other number.
func describeCall(pc uintptr) (name, file string, line int, entry uintptr, inlined bool)

func stack(all bool) string

// Caller returns where a function of the calling goroutine is. Number 0 is the one that asks.
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	pcs := make([]uintptr, 1)
	if callers(skip+1, pcs) == 0 {
		return 0, "", 0, false
	}
	_, file, line, _, _ = describeCall(pcs[0])
	return pcs[0], file, line, true
}

// Callers fills pc with the calls of the goroutine, innermost first, and returns how many it wrote.
// It leaves out the first skip of them, of which Callers itself is one.
func Callers(skip int, pc []uintptr) int {
	return callers(skip, pc)
}

// Stack writes the traceback of the calling goroutine, or of all, to buf and returns its length.
func Stack(buf []byte, all bool) int {
	return copy(buf, stack(all))
}

// A Func is a function of the running program. Two pointers to it are equal, unless it is inlined.
type Func struct {
	// A *Func is an address in the function's code, and is never followed.
	opaque struct{}
}

// FuncForPC returns the innermost function at pc, or nil if there is none.
func FuncForPC(pc uintptr) *Func {
	name, _, _, entry, inlined := describeCall(pc)
	switch {
	case name == "":
		return nil
	case inlined:
		return (*Func)(unsafe.Pointer(pc))
	}
	return (*Func)(unsafe.Pointer(entry))
}

// Name returns the function's name, with its package.
func (f *Func) Name() string {
	name, _, _, _, _ := describeCall(uintptr(unsafe.Pointer(f)))
	return name
}

// Entry returns the address at which the function, or the one that it is inlined in, begins.
func (f *Func) Entry() uintptr {
	_, _, _, entry, _ := describeCall(uintptr(unsafe.Pointer(f)))
	return entry
}

// FileLine returns the source position of pc, an address in the function.
func (f *Func) FileLine(pc uintptr) (file string, line int) {
	name, file, line, _, _ := describeCall(pc)
	if name == "" {
		return "?", 0
	}
	return file, line
}

// A Frame is one call of a stack.
type Frame struct {
	PC       uintptr
	Func     *Func // Nil if the call is inlined.
	Function string
	File     string
	Line     int
	Entry    uintptr
}

// Frames reads a result of Callers one call at a time.
type Frames struct {
	pcs []uintptr
}

// CallersFrames returns the Frames of callers, which must not change while they are read.
func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

// Next returns a frame, and whether another follows it.
func (ci *Frames) Next() (frame Frame, more bool) {
	ci.skipUnknown()
	if len(ci.pcs) == 0 {
		return Frame{}, false
	}
	name, file, line, entry, inlined := describeCall(ci.pcs[0])
	frame = Frame{PC: ci.pcs[0], Function: name, File: file, Line: line, Entry: entry}
	if !inlined {
		frame.Func = FuncForPC(entry)
	}
	ci.pcs = ci.pcs[1:]
	ci.skipUnknown()
	return frame, len(ci.pcs) > 0
}

func (ci *Frames) skipUnknown() {
	for len(ci.pcs) > 0 && FuncForPC(ci.pcs[0]) == nil {
		ci.pcs = ci.pcs[1:]
	}
}
