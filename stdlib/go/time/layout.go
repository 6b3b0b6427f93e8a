package time

// Layouts for Format and Parse. A layout shows how one reference time would be written: Monday
// 2 January 2006, 15:04:05, in the zone MST at -0700.
//
//	year 2006 06    month January Jan 01 1    day 02 _2 2    day of year 002 __2
//	weekday Monday Mon    hour 15 03 3 with PM or pm    minute 04 4    second 05 5
//	fraction .000 (all places) .999 (no trailing zeros), or the same after a comma
//	zone MST -07 -0700 -07:00 -070000 -07:00:00, or Z for the minus to write UTC as Z
const (
	Layout      = "01/02 03:04:05PM '06 -0700"
	ANSIC       = "Mon Jan _2 15:04:05 2006"
	UnixDate    = "Mon Jan _2 15:04:05 MST 2006"
	RubyDate    = "Mon Jan 02 15:04:05 -0700 2006"
	RFC822      = "02 Jan 06 15:04 MST"
	RFC822Z     = "02 Jan 06 15:04 -0700"
	RFC850      = "Monday, 02-Jan-06 15:04:05 MST"
	RFC1123     = "Mon, 02 Jan 2006 15:04:05 MST"
	RFC1123Z    = "Mon, 02 Jan 2006 15:04:05 -0700"
	RFC3339     = "2006-01-02T15:04:05Z07:00"
	RFC3339Nano = "2006-01-02T15:04:05.999999999Z07:00"
	Kitchen     = "3:04PM"
	Stamp       = "Jan _2 15:04:05"
	StampMilli  = "Jan _2 15:04:05.000"
	StampMicro  = "Jan _2 15:04:05.000000"
	StampNano   = "Jan _2 15:04:05.000000000"
	DateTime    = "2006-01-02 15:04:05"
	DateOnly    = "2006-01-02"
	TimeOnly    = "15:04:05"
)

// A field is what one piece of a layout stands for. The piece's own text tells the rest: its
// length is the width, and its first byte the padding.
type field int

// The first six have the numbers that they have in the reference time.
const (
	noField field = iota
	monthField
	dayField
	hour12Field
	minuteField
	secondField
	shortYearField
	yearField
	yearDayField
	hourField
	monthNameField
	dayNameField
	meridiemField
	fractionField
	zoneNameField
	offsetField
)

// nextField finds the first field of layout, at layout[start:end]. With none, both are the length.
func nextField(layout string) (kind field, start, end int) {
	for ; start < len(layout); start++ {
		if kind, length := fieldAt(layout[start:]); kind != noField {
			return kind, start, start + length
		}
	}
	return noField, start, start
}

func fieldAt(s string) (kind field, length int) {
	first, second := s[0], byte(0)
	if len(s) > 1 {
		second = s[1]
	}
	switch first {
	case '0':
		if second-'1' < 6 {
			return field(second - '0'), 2
		}
		return ifPrefix(s, "002", yearDayField)
	case '1', '2', '3', '4', '5':
		if first == '1' && second == '5' {
			return hourField, 2
		}
		if second == '0' && hasPrefix(s, "2006") {
			return yearField, 4
		}
		return field(first - '0'), 1
	case '_':
		if second == '2' && !hasPrefix(s, "_2006") {
			return dayField, 2
		}
		return ifPrefix(s, "__2", yearDayField)
	case '-', 'Z':
		if second == '0' && byteAt(s, 2) == '7' {
			return offsetField, offsetLength(s)
		}
	case '.', ',':
		if second == '0' || second == '9' {
			for length = 2; byteAt(s, length) == second; length++ {
			}
			if !isDigit(byteAt(s, length)) {
				return fractionField, length
			}
		}
	case 'J':
		return ifName(s, "January", monthNameField)
	case 'M':
		if second == 'S' {
			return ifPrefix(s, "MST", zoneNameField)
		}
		return ifName(s, "Monday", dayNameField)
	case 'P', 'p':
		if hasPrefix(s, "PM") || hasPrefix(s, "pm") {
			return meridiemField, 2
		}
	}
	return noField, 0
}

func ifPrefix(s, text string, kind field) (field, int) {
	if hasPrefix(s, text) {
		return kind, len(text)
	}
	return noField, 0
}

// ifName matches name, or its first three letters unless they begin some other word.
func ifName(s, name string, kind field) (field, int) {
	if isLower(byteAt(s, 3)) {
		return ifPrefix(s, name, kind)
	}
	return ifPrefix(s, name[:3], kind)
}

func offsetLength(s string) int {
	unit := "00"
	if byteAt(s, 3) == ':' {
		unit = ":00"
	}
	length := 3
	for range 2 {
		if hasPrefix(s[length:], unit) {
			length += len(unit)
		}
	}
	return length
}

// offsetShape tells how many of hours, minutes and seconds an offset field has, and what joins them.
func offsetShape(text string) (parts int, colons bool) {
	if byteAt(text, 3) == ':' {
		return len(text) / 3, true
	}
	return len(text) / 2, false
}
