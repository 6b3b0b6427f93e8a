package reflect

import "unsafe"

//minigo:synchronizes send receive
//minigo:observable chanclose communicate
//minigo:does Send send
//minigo:does Channel receive

func chansend0(channel, value unsafe.Pointer, nonblocking bool) bool {
	if !nonblocking {
		send(channel, toSlots(channel, value))
		return true
	}
	chosen, _ := communicate([]communication{{channel, toSlots(channel, value), 1}}, true)
	return chosen == 0
}

func chanrecv(channel unsafe.Pointer, nonblocking bool, value unsafe.Pointer) (selected, received bool) {
	slots, chosen := toSlots(channel, nil), 0
	if nonblocking {
		chosen, received = communicate([]communication{{channel, slots, 0}}, true)
	} else {
		received = receive(channel, slots)
	}
	if chosen == 0 {
		fromSlots(channel, value, slots)
	}
	return chosen == 0, received
}

func rselect(cases []runtimeSelect) (chosen int, recvOK bool) {
	list, fallback := make([]communication, len(cases)), -1
	for i, c := range cases {
		switch c.dir {
		case SelectSend:
			list[i] = communication{c.ch, toSlots(c.ch, c.val), 1}
		case SelectRecv:
			list[i] = communication{c.ch, toSlots(c.ch, nil), 0}
		default:
			fallback = i
		}
	}
	if chosen, recvOK = communicate(list, fallback >= 0); chosen < 0 {
		return fallback, false
	}
	if c := cases[chosen]; c.dir == SelectRecv {
		fromSlots(c.ch, c.val, list[chosen].slots)
	}
	return chosen, recvOK
}

//minigo:additions

// A communication is a runtime::SelectCase.
type communication struct {
	channel unsafe.Pointer
	slots   unsafe.Pointer
	isSend  uint64
}

// A channel carries values in the form that they have in a frame: see runtime/chan/channel.h.
// toSlots returns new memory in that form, with a copy of value unless that is nil.
func toSlots(channel, value unsafe.Pointer) unsafe.Pointer
func fromSlots(channel, value, slots unsafe.Pointer)

func send(channel, slots unsafe.Pointer)
func receive(channel, slots unsafe.Pointer) (ok bool)

// communicate is a select. It returns a negative number for the default.
func communicate(cases []communication, hasDefault bool) (chosen int, ok bool)
