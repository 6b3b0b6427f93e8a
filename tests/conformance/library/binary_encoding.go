// Fixed-size values and varints go to bytes and back, and anything else is refused.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

type header struct {
	Flag  bool
	Count int16
	_     [2]byte
	Pairs [2]struct {
		Key   uint8
		Value float32
	}
	Wave complex64
	Size uint64
}

func main() {
	h := header{Flag: true, Count: -2, Wave: 1 - 2i, Size: 0x0102030405060708}
	h.Pairs[1].Key, h.Pairs[1].Value = 9, 1.5
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian, binary.NativeEndian} {
		var buffer bytes.Buffer
		binary.Write(&buffer, order, h)
		binary.Write(&buffer, order, []int16{1, -1})
		fmt.Printf("%v %#[1]v %x %x\n", order, &buffer, order.Uint32(buffer.Bytes()[1:]))
		var back header
		numbers := make([]int16, 2)
		fmt.Println(binary.Read(&buffer, order, &back), binary.Read(&buffer, order, numbers), binary.Read(&buffer, order, numbers))
		fmt.Println(back == h, numbers)
	}
	fmt.Printf("%x\n", binary.BigEndian.AppendUint64(binary.LittleEndian.AppendUint32(binary.BigEndian.AppendUint16(nil, 1), 2), 3))

	var flag bool
	fmt.Println(binary.Size(h), binary.Size(&[]int16{1, 2}), binary.Size(1), binary.Size(nil), binary.Size((*int8)(nil)))
	fmt.Println(binary.Write(io.Discard, binary.BigEndian, 1), binary.Read(nil, binary.BigEndian, h))
	fmt.Println(binary.Read(bytes.NewReader([]byte{1}), binary.BigEndian, &h))
	fmt.Println(binary.Append([]byte{7}, binary.BigEndian, int16(-2)))
	fmt.Println(binary.Encode(make([]byte, 1), binary.BigEndian, int16(1)))
	fmt.Println(binary.Decode([]byte{2, 0}, binary.BigEndian, &flag))
	fmt.Println(flag == true)

	for _, x := range []int64{0, -1, 63, 64, math.MaxInt64, math.MinInt64} {
		encoded := binary.AppendVarint(nil, x)
		value, length := binary.Varint(encoded)
		read, err := binary.ReadVarint(bytes.NewReader(encoded))
		fmt.Printf("%x %d %d %d %v %d\n", encoded, value, length, read, err, binary.PutVarint(make([]byte, 10), x))
	}
	for _, bad := range [][]byte{nil, {0x80}, bytes.Repeat([]byte{0xff}, 11), append(bytes.Repeat([]byte{0x80}, 9), 2)} {
		fmt.Println(binary.Uvarint(bad))
		fmt.Println(binary.ReadUvarint(bytes.NewReader(bad)))
	}
	defer func() { fmt.Println(recover()) }()
	binary.BigEndian.PutUint32(make([]byte, 3), 1)
}
