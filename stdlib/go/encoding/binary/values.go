package binary

import (
	"errors"
	"internal/descriptor"
	"io"
	"unsafe"
)

// The data of these functions is a value of fixed size, a slice of such values, or a pointer to
// either. A value has a fixed size if it is a boolean or a sized number, or an array or struct of
// such values. Fields named _ are written as zeros and skipped when read.

var errBufferTooSmall error = errors.New("buffer too small")

// Size returns how many bytes Write would write for v, or -1 if v is not valid data.
func Size(v any) int { return locate(v).size }

// Append adds data to buf.
func Append(buf []byte, order ByteOrder, data any) ([]byte, error) {
	source, err := readable(data, "Append")
	if err != nil {
		return nil, err
	}
	buf = append(buf, make([]byte, source.size)...)
	source.transfer(buf[len(buf)-source.size:], order, false)
	return buf, nil
}

// Encode writes data at the start of buf, and returns how many bytes that took.
func Encode(buf []byte, order ByteOrder, data any) (int, error) {
	source, err := readable(data, "Encode")
	if err != nil {
		return 0, err
	}
	return source.transferWithin(buf, order, false)
}

// Write writes data to w in one call.
func Write(w io.Writer, order ByteOrder, data any) error {
	source, err := readable(data, "Write")
	if err == nil {
		buffer := make([]byte, source.size)
		source.transfer(buffer, order, false)
		_, err = w.Write(buffer)
	}
	return err
}

// Decode fills data, a pointer or a slice, from the start of buf, and returns how many bytes
// that took.
func Decode(buf []byte, order ByteOrder, data any) (int, error) {
	target, err := writable(data, "Decode")
	if err != nil {
		return 0, err
	}
	return target.transferWithin(buf, order, true)
}

// Read fills data, a pointer or a slice, from r. Its errors are those of io.ReadFull.
func Read(r io.Reader, order ByteOrder, data any) error {
	target, err := writable(data, "Read")
	if err != nil {
		return err
	}
	buffer := make([]byte, target.size)
	if _, err = io.ReadFull(r, buffer); err == nil {
		target.transfer(buffer, order, true)
	}
	return err
}

// A run is some values of one type that lie side by side.
type run struct {
	element *descriptor.Type
	first   unsafe.Pointer
	count   int
	size    int // Of all of them when encoded; -1 if they cannot be.
}

func locate(data any) run {
	t, address := descriptor.Split(data)
	switch {
	case t == nil || t.Kind == descriptor.Pointer && address == nil:
		return run{size: -1}
	case t.Kind == descriptor.Pointer:
		t = t.Element
	case t.Flags&descriptor.IsDirect != 0:
		address = unsafe.Pointer(new(address))
	}
	r := run{element: t, first: address, count: 1}
	if t.Kind == descriptor.Slice {
		header := (*descriptor.SliceHeader)(address)
		r = run{element: t.Element, first: header.Data, count: header.Length}
	}
	r.size = encodedSize(r.element, r.count)
	return r
}

func readable(data any, function string) (run, error) {
	r := locate(data)
	if r.size < 0 {
		return r, errors.New("binary." + function + ": some values are not fixed-sized in type " + descriptor.Of(data).String)
	}
	return r, nil
}

func writable(data any, function string) (run, error) {
	r, t := locate(data), descriptor.Of(data)
	if r.size < 0 || t.Kind != descriptor.Pointer && t.Kind != descriptor.Slice {
		return r, errors.New("binary." + function + ": invalid type " + t.String)
	}
	return r, nil
}

// encodedSize returns the size of count values without their padding, or -1 if it is not fixed.
func encodedSize(t *descriptor.Type, count int) int {
	switch t.Kind {
	case descriptor.Int, descriptor.Uint, descriptor.Uintptr:
		return -1
	case descriptor.Array:
		return encodedSize(t.Element, count*t.Length)
	case descriptor.Struct:
		total := 0
		for i := range t.Fields {
			size := encodedSize(t.Fields[i].Type, count)
			if size < 0 {
				return -1
			}
			total += size
		}
		return total
	}
	if t.Kind > descriptor.Complex128 {
		return -1
	}
	return count * int(t.Size)
}

// A transfer moves values into the bytes, or out of them if it is decoding.
type transfer struct {
	bytes    []byte // Those that are left.
	order    ByteOrder
	decoding bool
}

func (r run) transfer(bytes []byte, order ByteOrder, decoding bool) {
	(&transfer{bytes, order, decoding}).values(r.element, r.first, r.count)
}

func (r run) transferWithin(bytes []byte, order ByteOrder, decoding bool) (int, error) {
	if len(bytes) < r.size {
		return 0, errBufferTooSmall
	}
	r.transfer(bytes, order, decoding)
	return r.size, nil
}

func (x *transfer) take(size int) []byte {
	taken := x.bytes[:size]
	x.bytes = x.bytes[size:]
	return taken
}

func (x *transfer) values(t *descriptor.Type, first unsafe.Pointer, count int) {
	switch t.Kind {
	case descriptor.Array:
		x.values(t.Element, first, count*t.Length)
	case descriptor.Struct:
		for i := range uintptr(count) {
			x.fields(t, unsafe.Add(first, i*t.Size))
		}
	case descriptor.Complex64, descriptor.Complex128:
		x.numbers(t.Size/2, first, 2*count)
	default:
		x.numbers(t.Size, first, count)
		if t.Kind == descriptor.Bool && x.decoding {
			flags := unsafe.Slice((*byte)(first), count)
			for i := range flags {
				flags[i] = min(flags[i], 1)
			}
		}
	}
}

func (x *transfer) fields(t *descriptor.Type, base unsafe.Pointer) {
	for i := range t.Fields {
		switch field := &t.Fields[i]; {
		case field.Name == "_":
			if blank := x.take(encodedSize(field.Type, 1)); !x.decoding {
				clear(blank)
			}
		case x.decoding && field.PackagePath != "" && !(field.Embedded && field.Type.Kind == descriptor.Struct):
			panic("binary: cannot decode into unexported field " + field.Name + " of " + t.String)
		default:
			x.values(field.Type, unsafe.Add(base, field.Offset), 1)
		}
	}
}

func (x *transfer) numbers(size uintptr, first unsafe.Pointer, count int) {
	bytes := x.take(count * int(size))
	if _, native := x.order.(littleEndian); native || size == 1 {
		if memory := unsafe.Slice((*byte)(first), len(bytes)); x.decoding {
			copy(memory, bytes)
		} else {
			copy(bytes, memory)
		}
		return
	}
	for i := range uintptr(count) {
		encoded, number := bytes[i*size:][:size], unsafe.Add(first, i*size)
		switch {
		case x.decoding && size == 2:
			*(*uint16)(number) = x.order.Uint16(encoded)
		case x.decoding && size == 4:
			*(*uint32)(number) = x.order.Uint32(encoded)
		case x.decoding:
			*(*uint64)(number) = x.order.Uint64(encoded)
		case size == 2:
			x.order.PutUint16(encoded, *(*uint16)(number))
		case size == 4:
			x.order.PutUint32(encoded, *(*uint32)(number))
		default:
			x.order.PutUint64(encoded, *(*uint64)(number))
		}
	}
}
