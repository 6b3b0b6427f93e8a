// Package time measures, names, prints and waits for instants, in the Gregorian calendar and
// without leap seconds.
package time

// A Time is an instant, to the nanosecond, with the Location in which to show it. The zero value
// is the start of the year 1 in UTC. Compare times with Equal, not ==.
//
// A time from Now also carries a reading of the monotonic clock, which comparisons and
// subtractions prefer when both sides have one.
type Time struct {
	// With the monotonic bit set, the rest of wall is nanoseconds since 1970 and ext is the
	// monotonic reading. Otherwise ext is seconds since the year 1 and wall the nanoseconds over.
	wall uint64
	ext  int64
	loc  *Location // Nil for UTC.
}

const (
	monotonic = 1 << 63
	billion   = 1_000_000_000
	unixEpoch = 719162 * secondsPerDay // From the year 1 to 1970.
)

func readClocks() (unixNanoseconds, monotonic int64)
func monotonicNow() int64

// Now returns the current local time.
func Now() Time {
	wall, reading := readClocks()
	return Time{uint64(wall) | monotonic, reading, Local}
}

// Since returns the time that has passed since t.
func Since(t Time) Duration {
	if t.wall >= monotonic {
		return difference(monotonicNow(), t.ext)
	}
	return Now().Sub(t)
}

// Until returns the time that is left until t.
func Until(t Time) Duration {
	if t.wall >= monotonic {
		return difference(t.ext, monotonicNow())
	}
	return t.Sub(Now())
}

// Unix returns the local time sec seconds and nsec nanoseconds after the start of 1970 in UTC.
func Unix(sec int64, nsec int64) Time {
	carry, nsec := floorDivide(nsec, billion)
	return Time{uint64(nsec), sec + carry + unixEpoch, Local}
}

// UnixMilli is Unix for a count of milliseconds.
func UnixMilli(msec int64) Time { return Unix(msec/1e3, msec%1e3*1e6) }

// UnixMicro is Unix for a count of microseconds.
func UnixMicro(usec int64) Time { return Unix(usec/1e6, usec%1e6*1e3) }

// floorDivide rounds down, so that the remainder is never negative.
func floorDivide(dividend, divisor int64) (quotient, remainder int64) {
	quotient, remainder = dividend/divisor, dividend%divisor
	if remainder < 0 {
		return quotient - 1, remainder + divisor
	}
	return quotient, remainder
}

// split returns the seconds since the year 1 and the nanoseconds over.
func (t Time) split() (seconds, nanoseconds int64) {
	if t.wall < monotonic {
		return t.ext, int64(t.wall)
	}
	total := int64(t.wall - monotonic)
	return total/billion + unixEpoch, total % billion
}

// wallTime returns t shown in loc, without a monotonic reading.
func (t Time) wallTime(loc *Location) Time {
	if loc == &utc {
		loc = nil
	}
	seconds, nanoseconds := t.split()
	return Time{uint64(nanoseconds), seconds, loc}
}

// Unix returns the seconds since the start of 1970 in UTC.
func (t Time) Unix() int64 {
	seconds, _ := t.split()
	return seconds - unixEpoch
}

// UnixMilli returns the milliseconds since the start of 1970 in UTC.
func (t Time) UnixMilli() int64 { return t.unixIn(1e3) }

// UnixMicro returns the microseconds since the start of 1970 in UTC.
func (t Time) UnixMicro() int64 { return t.unixIn(1e6) }

// UnixNano returns the nanoseconds since the start of 1970 in UTC, which fit from 1678 to 2262.
func (t Time) UnixNano() int64 {
	if t.wall >= monotonic {
		return int64(t.wall - monotonic)
	}
	return (t.ext-unixEpoch)*billion + int64(t.wall)
}

func (t Time) unixIn(perSecond int64) int64 {
	seconds, nanoseconds := t.split()
	return (seconds-unixEpoch)*perSecond + nanoseconds/(billion/perSecond)
}

// Nanosecond returns how far t is into its second.
func (t Time) Nanosecond() int {
	_, nanoseconds := t.split()
	return int(nanoseconds)
}

// IsZero reports whether t is the instant of the zero Time.
func (t Time) IsZero() bool { return t.wall == 0 && t.ext == 0 }

// Compare returns -1, 0 or +1 as t is before, at or after u.
func (t Time) Compare(u Time) int {
	left, right := t.ext, u.ext
	if t.wall&u.wall < monotonic {
		var leftFraction, rightFraction int64
		left, leftFraction = t.split()
		right, rightFraction = u.split()
		if left == right {
			left, right = leftFraction, rightFraction
		}
	}
	switch {
	case left < right:
		return -1
	case left > right:
		return +1
	}
	return 0
}

// Before reports whether t is earlier than u.
func (t Time) Before(u Time) bool { return t.Compare(u) < 0 }

// After reports whether t is later than u.
func (t Time) After(u Time) bool { return t.Compare(u) > 0 }

// Equal reports whether t and u are the same instant, whatever their locations.
func (t Time) Equal(u Time) bool { return t.Compare(u) == 0 }

// Add returns the time d after t.
func (t Time) Add(d Duration) Time {
	if t.wall >= monotonic {
		wall := int64(t.wall-monotonic) + int64(d)
		reading := t.ext + int64(d)
		if wall >= 0 && (reading < t.ext) == (d < 0) {
			return Time{uint64(wall) | monotonic, reading, t.loc}
		}
	}
	seconds, nanoseconds := t.split()
	carry, nanoseconds := floorDivide(nanoseconds+int64(d%Second), billion)
	step := int64(d/Second) + carry
	sum := seconds + step
	if (sum < seconds) != (step < 0) {
		if sum = int64(longest); step < 0 {
			sum = -sum
		}
	}
	return Time{uint64(nanoseconds), sum, t.loc}
}

// Sub returns the time from u to t, or the longest or shortest Duration if that does not fit.
func (t Time) Sub(u Time) Duration {
	if t.wall&u.wall >= monotonic {
		return difference(t.ext, u.ext)
	}
	seconds, nanoseconds := t.split()
	earlierSeconds, earlierNanoseconds := u.split()
	whole, fraction := difference(seconds, earlierSeconds), Duration(nanoseconds-earlierNanoseconds)
	// With both parts of one sign, each overflows only if the total does.
	if whole > 0 && fraction < 0 {
		whole, fraction = whole-1, fraction+Second
	} else if whole < 0 && fraction > 0 {
		whole, fraction = whole+1, fraction-Second
	}
	switch {
	case whole > longest/Second:
		return longest
	case whole < shortest/Second:
		return shortest
	}
	return difference(int64(whole*Second), int64(-fraction))
}

// difference subtracts, stopping at the limits of a Duration.
func difference(a, b int64) Duration {
	result := a - b
	switch {
	case (result < 0) == (a < b):
		return Duration(result)
	case a < b:
		return shortest
	}
	return longest
}

// Truncate rounds t down to a multiple of d since the zero Time, and drops any monotonic reading.
func (t Time) Truncate(d Duration) Time {
	t.wall, t.ext = t.wallWords()
	if d <= 0 {
		return t
	}
	return t.Add(-remainder(t.ext, int64(t.wall), d))
}

// Round is like Truncate but takes the nearest multiple, and the later one of two.
func (t Time) Round(d Duration) Time {
	t.wall, t.ext = t.wallWords()
	if d <= 0 {
		return t
	}
	over := remainder(t.ext, int64(t.wall), d)
	if over < d-over {
		return t.Add(-over)
	}
	return t.Add(d - over)
}

func (t Time) wallWords() (wall uint64, ext int64) {
	seconds, nanoseconds := t.split()
	return uint64(nanoseconds), seconds
}

// remainder divides the 94-bit count of nanoseconds by d, rounding down.
func remainder(seconds, nanoseconds int64, d Duration) Duration
