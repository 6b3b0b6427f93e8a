package time

import "strconv"

// A Month is a month of the year, from January = 1.
type Month int

// The months.
const (
	January Month = iota + 1
	February
	March
	April
	May
	June
	July
	August
	September
	October
	November
	December
)

// A Weekday is a day of the week, from Sunday = 0.
type Weekday int

// The days of the week.
const (
	Sunday Weekday = iota
	Monday
	Tuesday
	Wednesday
	Thursday
	Friday
	Saturday
)

var (
	monthNames = [12]string{"January", "February", "March", "April", "May", "June", "July",
		"August", "September", "October", "November", "December"}
	dayNames = [7]string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}
)

// String returns the month's English name.
func (m Month) String() string {
	if m < January || m > December {
		return "%!Month(" + strconv.FormatUint(uint64(m), 10) + ")"
	}
	return monthNames[m-January]
}

// String returns the day's English name.
func (d Weekday) String() string {
	if d < Sunday || d > Saturday {
		return "%!Weekday(" + strconv.FormatUint(uint64(d), 10) + ")"
	}
	return dayNames[d]
}

// The arithmetic below starts each year in March, which puts the leap day last, and then five
// months always make 153 days. The calendar repeats after an era of 400 years.
const (
	secondsPerDay = 24 * 60 * 60
	daysPerEra    = 400*365 + 97
	daysTo1970    = 719468 // From 1 March of the year 0.
)

// dayNumber counts days from 1 January 1970. The day may lie outside the month.
func dayNumber(year int, month Month, day int) int64 {
	carry, sinceMarch := floorDivide(int64(month-March), 12)
	era, years := floorDivide(int64(year)+carry, 400)
	days := years*365 + years/4 - years/100 + (153*sinceMarch+2)/5
	return era*daysPerEra + days + int64(day) - 1 - daysTo1970
}

// dateOf is the inverse of dayNumber.
func dateOf(number int64) (year int, month Month, day int) {
	era, days := floorDivide(number+daysTo1970, daysPerEra)
	leapDays := days/1460 - days/36524 + days/146096
	years := (days - leapDays) / 365
	days -= years*365 + years/4 - years/100
	sinceMarch := (5*days + 2) / 153
	year, month = int(era*400+years), March+Month(sinceMarch)
	if month > December {
		year, month = year+1, month-12
	}
	return year, month, int(days-(153*sinceMarch+2)/5) + 1
}

func weekdayOf(number int64) Weekday {
	_, day := floorDivide(number+int64(Thursday), 7)
	return Weekday(day)
}

func daysInMonth(year int, month Month) int {
	return int(dayNumber(year, month+1, 1) - dayNumber(year, month, 1))
}

// Date returns the instant at which clocks in loc show the given date and time. Values out of
// range carry over, so that 32 January is 1 February. When a change of zone skips or repeats the
// time, the result is right in one of the two zones.
func Date(year int, month Month, day, hour, min, sec, nsec int, loc *Location) Time {
	if loc == nil {
		panic("time: missing Location in call to Date")
	}
	carry, fraction := floorDivide(int64(nsec), billion)
	shown := dayNumber(year, month, day)*secondsPerDay + int64(hour*3600+min*60+sec) + carry
	if loc == &utc {
		return Time{uint64(fraction), shown + unixEpoch, nil}
	}
	guess := shown - int64(loc.periodAt(shown).offset)
	return Time{uint64(fraction), shown - int64(loc.periodAt(guess).offset) + unixEpoch, loc}
}

// localDay returns t's day number and the second of that day, as clocks in its location show them.
func (t Time) localDay() (number, second int64) {
	shown := t.Unix()
	if t.loc != nil {
		shown += int64(t.loc.periodAt(shown).offset)
	}
	return floorDivide(shown, secondsPerDay)
}

// Date returns t's year, month and day.
func (t Time) Date() (year int, month Month, day int) {
	number, _ := t.localDay()
	return dateOf(number)
}

// Year returns t's year.
func (t Time) Year() int {
	year, _, _ := t.Date()
	return year
}

// Month returns t's month.
func (t Time) Month() Month {
	_, month, _ := t.Date()
	return month
}

// Day returns t's day of the month.
func (t Time) Day() int {
	_, _, day := t.Date()
	return day
}

// Weekday returns t's day of the week.
func (t Time) Weekday() Weekday {
	number, _ := t.localDay()
	return weekdayOf(number)
}

// YearDay returns t's day of the year, from 1.
func (t Time) YearDay() int {
	number, _ := t.localDay()
	_, day := yearAndDay(number)
	return day
}

func yearAndDay(number int64) (year, day int) {
	year, _, _ = dateOf(number)
	return year, int(number - dayNumber(year, January, 0))
}

// ISOWeek returns t's year and week by ISO 8601, where a week runs from Monday and belongs to the
// year of its Thursday.
func (t Time) ISOWeek() (year, week int) {
	number, _ := t.localDay()
	sinceMonday := weekdayOf(number - 1)
	year, day := yearAndDay(number - int64(sinceMonday) + 3)
	return year, (day + 6) / 7
}

// Clock returns t's hour, minute and second.
func (t Time) Clock() (hour, min, sec int) {
	_, second := t.localDay()
	return int(second / 3600), int(second / 60 % 60), int(second % 60)
}

// Hour returns t's hour, from 0 to 23.
func (t Time) Hour() int {
	hour, _, _ := t.Clock()
	return hour
}

// Minute returns t's minute, from 0 to 59.
func (t Time) Minute() int {
	_, minute, _ := t.Clock()
	return minute
}

// Second returns t's second, from 0 to 59.
func (t Time) Second() int {
	_, _, second := t.Clock()
	return second
}

// AddDate moves t's date and keeps its time of day. The result carries over as with Date.
func (t Time) AddDate(years int, months int, days int) Time {
	number, second := t.localDay()
	year, month, day := dateOf(number)
	return Date(year+years, month+Month(months), day+days, 0, 0, int(second), t.Nanosecond(), t.Location())
}
