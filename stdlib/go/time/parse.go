package time

// A ParseError says why a value does not fit a layout.
type ParseError struct {
	Layout     string
	Value      string
	LayoutElem string
	ValueElem  string
	Message    string
}

// Error returns the description.
func (e *ParseError) Error() string {
	detail := e.Message
	if detail == "" {
		detail = " as " + quote(e.Layout) + ": cannot parse " + quote(e.ValueElem) + " as " + quote(e.LayoutElem)
	}
	return "parsing time " + quote(e.Value) + detail
}

// Parse reads a time written in the given layout. Missing parts take their lowest value, and a
// missing zone means UTC. A zone that matches the local one gives a local time; any other gets a
// location of its own, whose offset is zero if only a name was given.
func Parse(layout, value string) (Time, error) { return parse(layout, value, UTC, Local) }

// ParseInLocation is Parse with loc in place of both UTC and the local zone.
func ParseInLocation(layout, value string, loc *Location) (Time, error) {
	return parse(layout, value, loc, loc)
}

// A parser collects the fields of one value.
type parser struct {
	scanner
	outOfRange string // Names a field that was well formed but too large or small.

	year, month, day, yearDay        int // The last three are unset until read.
	hour, minute, second, nanosecond int
	morning, afternoon               bool

	isUTC, hasOffset bool
	offset           int
	zoneName         string
}

const unset = -1

func parse(layout, value string, fallback, familiar *Location) (Time, error) {
	p := &parser{scanner: scanner{value}, month: unset, day: unset, yearDay: unset}
	for remaining := layout; remaining != ""; {
		kind, start, end := nextField(remaining)
		literal, text := remaining[:start], remaining[start:end]
		remaining = remaining[end:]
		if !p.literal(literal) {
			return Time{}, &ParseError{layout, value, literal, p.rest, ""}
		}
		before := p.rest
		ok := p.field(kind, text, remaining)
		if p.outOfRange != "" {
			return Time{}, &ParseError{layout, value, text, p.rest, ": " + p.outOfRange + " out of range"}
		}
		if !ok {
			return Time{}, &ParseError{layout, value, text, before, ""}
		}
	}
	if p.rest != "" {
		return Time{}, &ParseError{layout, value, "", p.rest, ": extra text: " + quote(p.rest)}
	}
	if problem := p.settleDate(); problem != "" {
		return Time{}, &ParseError{layout, value, "", "", ": " + problem}
	}
	return p.instant(fallback, familiar), nil
}

// literal takes the text between two fields. A run of spaces matches any run, or the end.
func (p *parser) literal(text string) bool {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] != ' ':
			if !p.accept(text[i]) {
				return false
			}
		case i > 0 && text[i-1] == ' ' || p.rest == "":
		case p.takeWhile(func(c byte) bool { return c == ' ' }) == "":
			return false
		}
	}
	return true
}

func (p *parser) field(kind field, text, laterLayout string) (ok bool) {
	switch kind {
	case noField:
		return true
	case yearField:
		p.year, ok = p.number(4, 4)
	case shortYearField:
		if p.year, ok = p.signedNumber(2); p.year < 69 {
			p.year += 100
		}
		p.year += 1900
	case monthField:
		if p.month, ok = p.numberLike(text); ok {
			p.require("month", 1 <= p.month && p.month <= 12)
		}
	case monthNameField:
		p.month, ok = p.name(monthNames[:], text)
		p.month++
	case dayNameField:
		_, ok = p.name(dayNames[:], text)
	case dayField:
		p.day, ok = p.numberLike(text)
	case yearDayField:
		p.yearDay, ok = p.numberLike(text)
	case hourField:
		p.hour, ok = p.numberLike(text)
		p.require("hour", p.hour < 24)
	case hour12Field:
		p.hour, ok = p.numberLike(text)
		p.require("hour", p.hour <= 12)
	case minuteField:
		p.minute, ok = p.numberLike(text)
		p.require("minute", p.minute < 60)
	case secondField:
		p.second, ok = p.numberLike(text)
		// Seconds may bring a fraction that the layout does not mention.
		if p.require("second", p.second < 60) && ok && p.atFraction() {
			if next, _, _ := nextField(laterLayout); next != fractionField {
				p.anyFraction()
			}
		}
	case fractionField:
		return p.fraction(text)
	case meridiemField:
		return p.meridiem(text)
	case offsetField:
		return p.zoneOffset(text)
	case zoneNameField:
		return p.abbreviation()
	}
	return ok
}

func (p *parser) require(name string, inRange bool) bool {
	if !inRange {
		p.outOfRange = name
	}
	return inRange
}

// numberLike needs every digit of a zero-padded example, and allows the spaces of a blank-padded one.
func (p *parser) numberLike(example string) (int, bool) {
	if example[0] == '0' {
		return p.number(len(example), len(example))
	}
	for i := 0; example[i] == '_'; i++ {
		p.accept(' ')
	}
	return p.number(1, max(len(example), 2))
}

// signedNumber takes exactly width bytes, of which the first may be a sign.
func (p *parser) signedNumber(width int) (int, bool) {
	sign := p.sign()
	if sign == 0 {
		return p.number(width, width)
	}
	size, ok := p.number(width-1, width-1)
	return sign * size, ok
}

func (p *parser) name(names []string, example string) (index int, ok bool) {
search:
	for index, name := range names {
		name = nameLike(name, example)
		for i := range len(name) {
			if byteAt(p.rest, i)|0x20 != name[i]|0x20 {
				continue search
			}
		}
		p.take(len(name))
		return index, true
	}
	return 0, false
}

func (p *parser) atFraction() bool {
	return len(p.rest) > 1 && (p.rest[0] == '.' || p.rest[0] == ',') && isDigit(p.rest[1])
}

func (p *parser) anyFraction() {
	p.take(1)
	digits := scanner{p.digits()}
	places := min(len(digits.rest), 9)
	value, _ := digits.number(places, places)
	p.setFraction(value, places)
}

func (p *parser) setFraction(value, places int) {
	for range 9 - places {
		value *= 10
	}
	p.nanosecond = value
}

func (p *parser) fraction(example string) bool {
	if example[1] == '9' {
		if p.atFraction() {
			p.anyFraction()
		}
		return true
	}
	if len(p.rest) < len(example) || !p.accept('.') && !p.accept(',') {
		return false
	}
	places := min(len(example)-1, 9)
	value, ok := p.signedNumber(places)
	if ok {
		p.take(len(example) - 1 - places)
		p.require("fractional second", value >= 0)
		p.setFraction(value, places)
	}
	return ok
}

func (p *parser) meridiem(afternoon string) bool {
	switch {
	case byteAt(p.rest, 1) != afternoon[1]:
		return false
	case p.rest[0] == afternoon[0]:
		p.afternoon = true
	case p.rest[0] == afternoon[0]-('P'-'A'):
		p.morning = true
	default:
		return false
	}
	p.take(2)
	return true
}

func (p *parser) zoneOffset(example string) bool {
	if example[0] == 'Z' && p.accept('Z') {
		p.isUTC = true
		return true
	}
	if len(p.rest) < len(example) {
		return false
	}
	for i := range len(example) {
		if example[i] == ':' && p.rest[i] != ':' {
			return false
		}
	}
	in := scanner{p.take(len(example))}
	signText := scanner{in.take(1)}
	parts, colons := offsetShape(example)
	total := 0
	for i, unit := range [...]string{"hour", "minute", "second"} {
		if total *= 60; i >= parts {
			continue
		}
		if colons && i > 0 {
			in.take(1)
		}
		value, ok := in.number(2, 2)
		if !ok {
			return false
		}
		p.require("time zone offset "+unit, value <= 24 || i > 0 && value <= 60)
		total += value
	}
	sign := signText.sign()
	p.offset, p.hasOffset = sign*total, true
	return sign != 0
}

// abbreviation takes what looks like the name of a zone, for there is no list of them.
func (p *parser) abbreviation() bool {
	text := p.rest
	ahead := scanner{text}
	capitals := len(ahead.takeWhile(isUpper))
	length := 0
	switch {
	case len(text) < 3:
	case hasPrefix(text, "UTC"):
		p.take(3)
		p.isUTC = true
		return true
	case hasPrefix(text, "ChST") || hasPrefix(text, "MeST"):
		length = 4
	case hasPrefix(text, "GMT"):
		_, length = signedHours(text[3:])
		length += 3
	case capitals == 0:
		_, length = signedHours(text)
	case capitals == 3, (capitals == 4 || capitals == 5) && text[capitals-1] == 'T', text[:capitals] == "WITA":
		length = capitals
	}
	p.zoneName = p.take(length)
	return length > 0
}

// signedHours reads the likes of "+03" at the start of text. The length is zero if it cannot.
func signedHours(text string) (hours, length int) {
	in := scanner{text}
	sign, digits := in.sign(), in.digits()
	size, used := leadingValue(digits)
	if sign == 0 || digits == "" || used < len(digits) || size > 23 {
		return 0, 0
	}
	return sign * int(size), 1 + used
}

// settleDate fills in the month and the day, and says what is wrong with them.
func (p *parser) settleDate() (problem string) {
	if p.yearDay != unset {
		year, month, day := dateOf(dayNumber(p.year, January, p.yearDay))
		switch {
		case year != p.year:
			return "day-of-year out of range"
		case p.month != unset && p.month != int(month):
			return "day-of-year does not match month"
		case p.day != unset && p.day != day:
			return "day-of-year does not match day"
		}
		p.month, p.day = int(month), day
	}
	if p.month == unset {
		p.month = 1
	}
	if p.day == unset {
		p.day = 1
	}
	if p.day < 1 || p.day > 28 && p.day > daysInMonth(p.year, Month(p.month)) {
		return "day out of range"
	}
	return ""
}

func (p *parser) instant(fallback, familiar *Location) Time {
	if p.afternoon && p.hour < 12 {
		p.hour += 12
	} else if p.morning && p.hour == 12 {
		p.hour = 0
	}
	if p.isUTC || p.hasOffset || p.zoneName != "" {
		fallback = &utc
	}
	t := Date(p.year, Month(p.month), p.day, p.hour, p.minute, p.second, p.nanosecond, fallback)

	switch {
	case p.isUTC:
	case p.hasOffset:
		t.ext -= int64(p.offset)
		known := familiar.periodAt(t.Unix())
		if known.offset != p.offset || p.zoneName != "" && p.zoneName != known.name {
			familiar = FixedZone(p.zoneName, p.offset)
		}
		return t.wallTime(familiar)
	case p.zoneName != "":
		if offset, known := familiar.offsetOf(p.zoneName, t.Unix()); known {
			t.ext -= int64(offset)
			return t.wallTime(familiar)
		}
		hours := 0
		if hasPrefix(p.zoneName, "GMT") {
			hours, _ = signedHours(p.zoneName[3:])
		}
		return t.wallTime(FixedZone(p.zoneName, hours*3600))
	}
	return t
}
