package time

import "strconv"

// Format writes t in the way that layout writes the reference time: see Layout.
func (t Time) Format(layout string) string {
	return string(t.AppendFormat(make([]byte, 0, len(layout)+16), layout))
}

// AppendFormat is Format, appending to b.
func (t Time) AppendFormat(b []byte, layout string) []byte {
	zoneName, offset := t.Zone()
	number, ofDay := floorDivide(t.Unix()+int64(offset), secondsPerDay)
	year, month, day := dateOf(number)
	hour := int(ofDay / 3600)

	for layout != "" {
		kind, start, end := nextField(layout)
		b = append(b, layout[:start]...)
		text := layout[start:end]
		layout = layout[end:]

		switch kind {
		case yearField:
			b = appendNumber(b, year, 4, '0')
		case monthField:
			b = appendLike(b, int(month), text)
		case dayField:
			b = appendLike(b, day, text)
		case hourField:
			b = appendLike(b, hour, text)
		case minuteField:
			b = appendLike(b, int(ofDay/60%60), text)
		case secondField:
			b = appendLike(b, int(ofDay%60), text)
		case fractionField:
			b = appendFraction(b, t.Nanosecond(), text)
		case offsetField:
			b = appendOffset(b, offset, text)
		case shortYearField:
			b = appendLike(b, max(year, -year)%100, text)
		case yearDayField:
			b = appendLike(b, int(number-dayNumber(year, January, 0)), text)
		case hour12Field:
			b = appendLike(b, (hour+11)%12+1, text)
		case monthNameField:
			b = append(b, nameLike(month.String(), text)...)
		case dayNameField:
			b = append(b, nameLike(weekdayOf(number).String(), text)...)
		case meridiemField:
			if b = append(b, text...); hour < 12 {
				b[len(b)-2] -= 'P' - 'A'
			}
		case zoneNameField:
			if b = append(b, zoneName...); zoneName == "" {
				b = appendOffset(b, offset, "-0700")
			}
		}
	}
	return b
}

func nameLike(name, example string) string {
	if len(example) == 3 {
		return name[:3]
	}
	return name
}

// appendLike pads value, which is not negative, as the example is padded.
func appendLike(b []byte, value int, example string) []byte {
	if example[0] == '_' {
		return appendNumber(b, value, len(example), ' ')
	}
	if len(example) == 2 {
		return append(b, byte('0'+value/10), byte('0'+value%10))
	}
	return appendNumber(b, value, len(example), '0')
}

func appendNumber(b []byte, value, width int, padding byte) []byte {
	size := uint64(value)
	if value < 0 {
		b, size = append(b, '-'), -size
	}
	for bound := uint64(10); width > 1; width, bound = width-1, bound*10 {
		if size < bound {
			b = append(b, padding)
		}
	}
	return strconv.AppendUint(b, size, 10)
}

func appendFraction(b []byte, nanoseconds int, example string) []byte {
	places := min(len(example)-1, 9)
	for range 9 - places {
		nanoseconds /= 10
	}
	if example[1] == '9' {
		return appendTrimmedFraction(b, example[0], nanoseconds, places)
	}
	return appendNumber(append(b, example[0]), nanoseconds, places, '0')
}

// appendTrimmedFraction leaves out trailing zeros, and the point too if that leaves nothing.
func appendTrimmedFraction(b []byte, point byte, fraction, places int) []byte {
	if fraction == 0 {
		return b
	}
	for ; fraction%10 == 0; places-- {
		fraction /= 10
	}
	return appendNumber(append(b, point), fraction, places, '0')
}

func appendOffset(b []byte, offset int, example string) []byte {
	if offset == 0 && example[0] == 'Z' {
		return append(b, 'Z')
	}
	sign := byte('+')
	if offset <= -60 {
		sign, offset = '-', -offset
	}
	b = appendNumber(append(b, sign), offset/3600, 2, '0')
	parts, colons := offsetShape(example)
	for unit := 60; parts > 1; parts, unit = parts-1, 1 {
		if colons {
			b = append(b, ':')
		}
		b = appendNumber(b, offset/unit%60, 2, '0')
	}
	return b
}

// monotonicStart is the monotonic clock's reading when the program began.
func monotonicStart() int64

// String shows t for debugging, with any monotonic reading as seconds since the program began.
func (t Time) String() string {
	text := t.AppendFormat(make([]byte, 0, 64), "2006-01-02 15:04:05.999999999 -0700 MST")
	if t.wall >= monotonic {
		elapsed, label := int(t.ext-monotonicStart()), " m=+"
		if elapsed < 0 {
			elapsed, label = -elapsed, " m=-"
		}
		text = appendNumber(append(text, label...), elapsed/billion, 1, '0')
		text = appendNumber(append(text, '.'), elapsed%billion, 9, '0')
	}
	return string(text)
}

// GoString shows t as a call of Date, for the verb %#v.
func (t Time) GoString() string {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	text := "time.Date(" + strconv.Itoa(year) + ", time." + month.String()
	for _, part := range [...]int{day, hour, minute, second, t.Nanosecond()} {
		text += ", " + strconv.Itoa(part)
	}
	switch loc := t.Location(); loc {
	case UTC:
		return text + ", time.UTC)"
	case Local:
		return text + ", time.Local)"
	default:
		return text + ", time.Location(" + quote(loc.name) + "))"
	}
}
