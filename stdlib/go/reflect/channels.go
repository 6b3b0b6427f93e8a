package reflect

import (
	"internal/descriptor"
	"unsafe"
)

// A communication mirrors SelectCase in runtime/chan/select.h.
type communication struct {
	channel unsafe.Pointer
	value   unsafe.Pointer // Whole slots, as in a frame.
	isSend  uint64
}

func makeChannel(element *descriptor.Type, capacity int) unsafe.Pointer
func send(channel, value unsafe.Pointer)
func receive(channel, value unsafe.Pointer) (ok bool)

// communicate performs one of the cases and returns its index, or -1 for the default.
func communicate(cases []communication, hasDefault bool) (chosen int, ok bool)

// MakeChan is make for a channel type that can both send and receive.
func MakeChan(typ Type, buffer int) Value {
	switch {
	case typ.Kind() != Chan:
		panic("reflect.MakeChan of non-chan type")
	case buffer < 0:
		panic("reflect.MakeChan: negative buffer size")
	case typ.ChanDir() != BothDir:
		panic("reflect.MakeChan: unidirectional channel type")
	}
	return Value{typ.descriptor(), makeChannel(typ.descriptor().Element, buffer), 0}
}

// anyChannel returns a channel for the operations that ignore its element type.
func (v Value) anyChannel() chan struct{} {
	return descriptor.Join(descriptor.For[chan struct{}](), v.pointer()).(chan struct{})
}

// Close closes a channel.
func (v Value) Close() {
	v.needOpen(1<<Chan, "Close")
	if v.typ.Direction&descriptor.Send == 0 {
		panic("reflect: close of receive-only channel")
	}
	close(v.anyChannel())
}

func (v Value) sending(x Value, method, context, wrongWay string) communication {
	v.needOpen(1<<Chan, method)
	if v.typ.Direction&descriptor.Send == 0 {
		panic(wrongWay)
	}
	x.needOpen(anyKind, method)
	x = x.assignedTo(v.typ.Element, context)
	// A fresh copy is padded to whole slots, and an interface word is extended like a slot.
	slots := descriptor.New(x.typ)
	if x.typ.Flags&descriptor.IsDirect != 0 {
		slots = unsafe.Pointer(new(x.snapshot()))
	} else {
		x.storeAt(slots)
	}
	return communication{v.pointer(), slots, 1}
}

func (v Value) receiving(method, wrongWay string) communication {
	v.needOpen(1<<Chan, method)
	if v.typ.Direction&descriptor.Receive == 0 {
		panic(wrongWay)
	}
	return communication{v.pointer(), descriptor.New(v.typ.Element), 0}
}

const (
	cannotSend    = "reflect: send on recv-only channel"
	cannotReceive = "reflect: recv on send-only channel"
)

// Send sends x on a channel, and waits if it must.
func (v Value) Send(x Value) {
	c := v.sending(x, "Send", "reflect.Value.Send", cannotSend)
	send(c.channel, c.value)
}

// TrySend sends x on a channel if that needs no waiting, and reports whether it did.
func (v Value) TrySend(x Value) bool {
	c := v.sending(x, "TrySend", "reflect.Value.Send", cannotSend)
	chosen, _ := communicate([]communication{c}, true)
	return chosen == 0
}

// Recv receives from a channel, and waits if it must. ok is false if the channel is closed.
func (v Value) Recv() (x Value, ok bool) {
	c := v.receiving("Recv", cannotReceive)
	ok = receive(c.channel, c.value)
	return valueAt(v.typ.Element, c.value, 0), ok
}

// TryRecv is Recv, but returns the zero Value where that would wait.
func (v Value) TryRecv() (x Value, ok bool) {
	c := v.receiving("TryRecv", cannotReceive)
	chosen, ok := communicate([]communication{c}, true)
	if chosen != 0 {
		return Value{}, false
	}
	return valueAt(v.typ.Element, c.value, 0), ok
}

// A SelectDir says what a SelectCase does.
type SelectDir int

// The kinds of case.
const (
	SelectSend SelectDir = iota + 1
	SelectRecv
	SelectDefault
)

// A SelectCase is one case of a Select. One whose Chan is the zero Value is never chosen.
type SelectCase struct {
	Dir  SelectDir
	Chan Value
	Send Value // What a SelectSend case sends.
}

// Select is a select statement. It returns the index of the case that it chose and, if that
// is a receive, the results of Recv.
func Select(cases []SelectCase) (chosen int, recv Value, recvOK bool) {
	if len(cases) > 1<<16 {
		panic("reflect.Select: too many cases (max 65536)")
	}
	list, fallback := make([]communication, len(cases)), -1
	for i, c := range cases {
		if c.Dir == SelectDefault {
			if fallback >= 0 {
				panic("reflect.Select: multiple default cases")
			}
			fallback = i
		}
		list[i] = c.communication()
	}
	chosen, recvOK = communicate(list, fallback >= 0)
	switch {
	case chosen < 0:
		return fallback, Value{}, false
	case cases[chosen].Dir == SelectSend:
		return chosen, Value{}, false
	}
	return chosen, valueAt(cases[chosen].Chan.typ.Element, list[chosen].value, 0), recvOK
}

// communication checks a case. One that must never be chosen gets a nil channel.
func (c SelectCase) communication() communication {
	const context = "reflect.Select"
	switch {
	case c.Dir < SelectSend || c.Dir > SelectDefault:
		panic(context + ": invalid Dir")
	case c.Dir == SelectDefault && c.Chan.IsValid():
		panic(context + ": default case has Chan value")
	case c.Dir == SelectDefault && c.Send.IsValid():
		panic(context + ": default case has Send value")
	case c.Dir == SelectRecv && c.Send.IsValid():
		panic(context + ": RecvDir case has Send value")
	case !c.Chan.IsValid():
		return communication{}
	case c.Dir == SelectRecv:
		return c.Chan.receiving("Select", context+": RecvDir case using send-only channel")
	case !c.Send.IsValid():
		panic(context + ": SendDir case missing Send value")
	}
	return c.Chan.sending(c.Send, "Select", context, context+": SendDir case using recv-only channel")
}
