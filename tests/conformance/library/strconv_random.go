// Seeded random numbers and literals are written and read exactly as Go does it.
package main

import (
	"fmt"
	"math"
	"strconv"
)

const rounds = 60

var seed uint64 = 1

func next() uint64 {
	seed = seed*6364136223846793005 + 1442695040888963407
	return seed ^ seed>>29
}

func below(n int) int { return int(next() >> 20 % uint64(n)) }

func pick[T any](choices ...T) T { return choices[below(len(choices))] }

func join(most int, pieces ...string) string {
	s := ""
	for range below(most + 1) {
		s += pick(pieces...)
	}
	return s
}

func float() float64 {
	return pick(math.Float64frombits(next()), math.Float64frombits(next()>>below(64)), float64(below(1e6))/64,
		float64(math.Float32frombits(uint32(next()>>below(64)))), math.Pow(10, float64(below(44)-22)), 0, math.MaxFloat64)
}

func numeral() string {
	return pick("", "", "-", "+") + pick("", "", "", "0", "0x", "0b", "0o", "0X") +
		join(4, "0", "1", "7", "9", "25", "4294967296", "9223372036854775808", "f", "_", "1", "3")
}

func decimal() string {
	return pick(numeral()+pick("", ".", "."+join(3, "0", "5", "123456789", "_"))+
		pick("", "", "e5", "E-7", "e+308", "e-324", "e-46", "e39", "p3", "p-1074", "P+1_0", "e", "e99999999999"),
		pick("", "-", "+")+pick("inf", "Infinity", "NaN", "infin"), strconv.FormatFloat(float(), pick[byte]('g', 'x'), -1, 64))
}

func main() {
	for range rounds {
		f, form, precision, size := float(), pick([]byte("beEfgGxX")...), pick(-1, -1, below(20)), pick(32, 64)
		fmt.Printf("%x %c %d %d %.60s\n", f, form, precision, size, strconv.FormatFloat(f, form, precision, size))

		s := decimal()
		f, err := strconv.ParseFloat(s, size)
		fmt.Printf("%s %d %x %v\n", s, size, math.Float64bits(f), err)
		fmt.Println(strconv.ParseComplex(pick("", "(")+s+pick("", "+", "-")+decimal()+pick("i", "i)", ""), 2*size))

		s, base, bits := numeral(), pick(0, 0, 10, 10, 2, 16, 36, 1), pick(0, 8, 16, 32, 64, 1, 65)
		i, err := strconv.ParseInt(s, base, bits)
		u, errUnsigned := strconv.ParseUint(s, base, bits)
		fmt.Println(s, base, bits, i, err, u, errUnsigned, strconv.FormatInt(int64(next())>>below(64), 2+below(35)))

		s = join(4, "a", "'", "\"", "\\", "\n", "\x7f", "\xc3", "\u00a0", string(rune(below(0x3000))), string(rune(below(0x110000))))
		fmt.Println(strconv.Quote(s), strconv.QuoteToASCII(s), strconv.QuoteToGraphic(s), strconv.CanBackquote(s), strconv.QuoteRune(rune(below(0x200))-1))

		quote := pick("\"", "\"", "'", "`")
		s = quote + join(2, "a", "é", "\r", "\n", "\xff", "'", "\"", `\n`, `\'`, `\"`, `\x41`, `\xf`, `\377`, `\400`, `\u00e9`, `\ud800`, `\U0001F600`, `\q`) + quote
		value, err := strconv.Unquote(s)
		prefix, errPrefix := strconv.QuotedPrefix(s + "x")
		fmt.Printf("%q %q %v %q %v\n", s, value, err, prefix, errPrefix)
	}
}
