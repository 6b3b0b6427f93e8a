// Integers of every width wrap, divide, shift and convert within that width.
package main

import (
	"fmt"
	"math"
)

type integer interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64
}

func try[T integer](low, high T) {
	minusOne := ^T(0)
	fmt.Println(high+1, low-1, high*high, -low, low/minusOne, low%minusOne, low/4, (low+1)%4, high/7)
	for _, count := range []int{0, 7, 31, 64, 200} {
		fmt.Print(high<<count, low>>count, high>>count, " ")
	}
	fmt.Println(int8(high), uint16(low), uint64(low), float32(high), (high+high)/2 < high)
}

func main() {
	try[int8](math.MinInt8, math.MaxInt8)
	try[uint8](0, math.MaxUint8)
	try[int16](math.MinInt16, math.MaxInt16)
	try[uint16](0, math.MaxUint16)
	try[int32](math.MinInt32, math.MaxInt32)
	try[uint32](0, math.MaxUint32)
	try[int64](math.MinInt64, math.MaxInt64)
	try[uint64](0, math.MaxUint64)
	defer func() { fmt.Println(recover()) }()
	count := -1
	fmt.Println(1 << count)
}
