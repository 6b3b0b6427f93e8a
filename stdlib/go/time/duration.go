package time

import (
	"errors"
	"strconv"
)

// A Duration is a length of time in nanoseconds, up to about 292 years either way.
type Duration int64

// The units of time.
const (
	Nanosecond  Duration = 1
	Microsecond Duration = 1e3
	Millisecond Duration = 1e6
	Second      Duration = 1e9
	Minute      Duration = 60e9
	Hour        Duration = 3600e9
)

const (
	longest  Duration = 1<<63 - 1
	shortest Duration = -1 << 63
)

// Nanoseconds returns d in nanoseconds.
func (d Duration) Nanoseconds() int64 { return int64(d) }

// Microseconds returns d in whole microseconds.
func (d Duration) Microseconds() int64 { return int64(d / Microsecond) }

// Milliseconds returns d in whole milliseconds.
func (d Duration) Milliseconds() int64 { return int64(d / Millisecond) }

// Seconds returns d in seconds, with a fraction.
func (d Duration) Seconds() float64 { return d.in(Second) }

// Minutes returns d in minutes, with a fraction.
func (d Duration) Minutes() float64 { return d.in(Minute) }

// Hours returns d in hours, with a fraction.
func (d Duration) Hours() float64 { return d.in(Hour) }

// Dividing first keeps digits that a float64 of all the nanoseconds would lose.
func (d Duration) in(unit Duration) float64 { return float64(d/unit) + float64(d%unit)/float64(unit) }

// Truncate rounds d towards zero to a multiple of m. It returns d if m is not positive.
func (d Duration) Truncate(m Duration) Duration {
	if m <= 0 {
		return d
	}
	return d / m * m
}

// Round returns the multiple of m nearest to d, the one further from zero in a tie, and the
// longest or shortest Duration on overflow. It returns d if m is not positive.
func (d Duration) Round(m Duration) Duration {
	inner := d.Truncate(m)
	if over := (d - inner).Abs(); m <= 0 || over < m-over {
		return inner
	}
	if d > 0 {
		m = -m
	}
	return difference(int64(inner), int64(m))
}

// Abs returns d without its sign. The shortest Duration becomes the longest.
func (d Duration) Abs() Duration {
	if d < 0 {
		return difference(0, int64(d))
	}
	return d
}

// String returns text such as "1h2m0.5s" or, under a second, "1.5ms".
func (d Duration) String() string {
	if d == 0 {
		return "0s"
	}
	text, size := make([]byte, 0, 32), uint64(d)
	if d < 0 {
		text, size = append(text, '-'), -size
	}
	unit, places, symbol := Second, 9, "s"
	switch {
	case size < uint64(Microsecond):
		unit, places, symbol = Nanosecond, 0, "ns"
	case size < uint64(Millisecond):
		unit, places, symbol = Microsecond, 3, "µs"
	case size < uint64(Second):
		unit, places, symbol = Millisecond, 6, "ms"
	case size >= uint64(Minute):
		if size >= uint64(Hour) {
			text = append(strconv.AppendUint(text, size/uint64(Hour), 10), 'h')
		}
		text = append(strconv.AppendUint(text, size/uint64(Minute)%60, 10), 'm')
		size %= uint64(Minute)
	}
	text = strconv.AppendUint(text, size/uint64(unit), 10)
	text = appendTrimmedFraction(text, '.', int(size%uint64(unit)), places)
	return string(append(text, symbol...))
}

// ParseDuration reads an optional sign and then numbers with units, such as "-1h2.5m". The units
// are ns, us or µs, ms, s, m and h.
func ParseDuration(s string) (Duration, error) {
	fail := func(problem string) (Duration, error) {
		return 0, errors.New("time: " + problem + " " + quote(s))
	}
	const invalid, limit = "invalid duration", 1 << 63

	in := scanner{s}
	negative := in.accept('-')
	if !negative {
		in.accept('+')
	}
	if in.rest == "0" {
		return 0, nil
	}
	var total uint64
	for first := true; first || in.rest != ""; first = false {
		whole, fraction := in.digits(), ""
		if in.accept('.') {
			fraction = in.digits()
		}
		count, used := leadingValue(whole)
		if whole == "" && fraction == "" || used < len(whole) {
			return fail(invalid)
		}
		symbol := in.takeWhile(func(c byte) bool { return c != '.' && !isDigit(c) })
		unit := uint64(unitNamed(symbol))
		switch {
		case symbol == "":
			return fail("missing unit in duration")
		case unit == 0:
			return fail("unknown unit " + quote(symbol) + " in duration")
		case count > limit/unit:
			return fail(invalid)
		}
		term := count*unit + fractionOf(unit, fraction)
		if total += term; term > limit || total > limit {
			return fail(invalid)
		}
	}
	if negative {
		return -Duration(total), nil
	}
	if total == limit {
		return fail(invalid)
	}
	return Duration(total), nil
}

// leadingValue reads as many digits as keep the value within 1<<63.
func leadingValue(digits string) (value uint64, used int) {
	for ; used < len(digits); used++ {
		digit := uint64(digits[used] - '0')
		if value > (1<<63-digit)/10 {
			break
		}
		value = value*10 + digit
	}
	return value, used
}

func fractionOf(unit uint64, digits string) uint64 {
	numerator, places := leadingValue(digits)
	denominator := 1.0
	for range places {
		denominator *= 10
	}
	return uint64(float64(numerator) * (float64(unit) / denominator))
}

func unitNamed(symbol string) Duration {
	switch symbol {
	case "ns":
		return Nanosecond
	case "us", "\u00b5s", "\u03bcs":
		return Microsecond
	case "ms":
		return Millisecond
	case "s":
		return Second
	case "m":
		return Minute
	case "h":
		return Hour
	}
	return 0
}
