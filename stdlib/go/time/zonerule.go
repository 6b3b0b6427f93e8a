package time

// A zoneRule is the last line of a zone file, in the syntax of POSIX's TZ variable, such as
// "CET-1CEST,M3.5.0,M10.5.0/3". It gives the changes of every year after those listed.
type zoneRule struct {
	standard, daylight zone // The second has no name where clocks never change.
	spring, autumn     yearlyChange
}

type yearlyChange struct {
	form   byte // 'M' for a weekday of a month, 'J' for a day ignoring 29 February, or 0.
	month  Month
	week   int // 5 is the last.
	day    int
	second int // Of the day, by the clock that is about to change.
}

// parseZoneRule returns nil if text is malformed.
func parseZoneRule(text string) *zoneRule {
	in, rule := &scanner{text}, &zoneRule{}
	rule.standard.name = in.zoneName()
	west, ok := in.clockTime()
	if rule.standard.offset = -west; !ok || rule.standard.name == "" {
		return nil
	}
	if in.rest == "" {
		return rule
	}
	rule.daylight = zone{in.zoneName(), rule.standard.offset + 3600, true}
	if west, ok := in.clockTime(); ok {
		rule.daylight.offset = -west
	}
	if in.rest == "" {
		in.rest = ",M3.2.0,M11.1.0"
	}
	if rule.daylight.name == "" || !in.change(&rule.spring) || !in.change(&rule.autumn) || in.rest != "" {
		return nil
	}
	return rule
}

func (s *scanner) zoneName() string {
	if s.accept('<') {
		defer s.accept('>')
		return s.takeWhile(func(c byte) bool { return c != '>' })
	}
	return s.takeWhile(func(c byte) bool { return isUpper(c) || isLower(c) })
}

// clockTime takes [sign]hours[:minutes[:seconds]].
func (s *scanner) clockTime() (seconds int, ok bool) {
	negative := s.sign() < 0
	hours, ok := s.number(1, 3)
	seconds = hours * 3600
	for unit := 60; ok && unit > 0 && s.accept(':'); unit /= 60 {
		var count int
		count, ok = s.number(1, 2)
		seconds += count * unit
	}
	if negative {
		seconds = -seconds
	}
	return seconds, ok
}

func (s *scanner) change(change *yearlyChange) bool {
	ok := true
	after := func(mark byte, low, high int) int {
		marked := mark == 0 || s.accept(mark)
		value, present := s.number(1, 3)
		ok = ok && marked && present && low <= value && value <= high
		return value
	}
	if !s.accept(',') {
		return false
	}
	switch form := byteAt(s.rest, 0); form {
	case 'M':
		*change = yearlyChange{form: form, month: Month(after(form, 1, 12)), week: after('.', 1, 5), day: after('.', 0, 6)}
	case 'J':
		*change = yearlyChange{form: form, day: after(form, 1, 365)}
	default:
		*change = yearlyChange{day: after(0, 0, 365)}
	}
	if change.second = 2 * 3600; ok && s.accept('/') {
		change.second, ok = s.clockTime()
	}
	return ok
}

// instant returns when the change comes in the given year, to clocks with the given offset.
func (c yearlyChange) instant(year, offset int) int64 {
	var number int64
	switch {
	case c.form == 'M':
		first := dayNumber(year, c.month, 1)
		later := (c.day-int(weekdayOf(first))+7)%7 + 7*(c.week-1)
		if later >= daysInMonth(year, c.month) {
			later -= 7
		}
		number = first + int64(later)
	case c.form == 'J' && c.day > 31+28:
		number = dayNumber(year, March, c.day-31-28)
	case c.form == 'J':
		number = dayNumber(year, January, c.day)
	default:
		number = dayNumber(year, January, c.day+1)
	}
	return number*secondsPerDay + int64(c.second-offset)
}

// periodAt looks at one year only, so the periods over New Year are cut in two.
func (r *zoneRule) periodAt(instant, inForceSince int64) period {
	if r.daylight.name == "" {
		return period{r.standard, inForceSince, doom}
	}
	number, _ := floorDivide(instant, secondsPerDay)
	year, _, _ := dateOf(number)
	newYear := dayNumber(year, January, 1) * secondsPerDay
	middle := period{r.daylight, r.spring.instant(year, r.standard.offset), r.autumn.instant(year, r.daylight.offset)}
	outer := r.standard
	if middle.end < middle.start {
		middle, outer = period{r.standard, middle.end, middle.start}, r.daylight
	}
	switch {
	case instant < middle.start:
		return period{outer, newYear, middle.start}
	case instant >= middle.end:
		return period{outer, middle.end, newYear + 365*secondsPerDay}
	}
	return middle
}
