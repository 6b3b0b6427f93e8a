// Seeded random instants, layouts, damaged texts and durations. An argument sets how many.
package main

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

var state uint64 = 1

func next() uint64 {
	state = state*6364136223846793005 + 1442695040888963407
	return state ^ state>>29
}

func below(n int) int { return int(next() >> 11 % uint64(n)) }

func pick[T any](choices ...T) T { return choices[below(len(choices))] }

func zone(name string) *time.Location {
	location, err := time.LoadLocation(name)
	if err != nil {
		panic(err)
	}
	return location
}

var locations = []*time.Location{
	time.UTC, zone("America/New_York"), zone("Europe/Paris"), zone("Australia/Sydney"),
	zone("Asia/Kolkata"), zone("Australia/Lord_Howe"), time.FixedZone("", -3*3600-30*60),
	time.FixedZone("ODD", 5*3600+7*60+9), time.FixedZone("", -45),
}

func instant() time.Time {
	seconds := pick(int64(below(2e9)), int64(below(2e9)), int64(below(4e11)-1e11), int64(below(2e14)-1e14))
	return time.Unix(seconds, int64(below(1e9)/pick[int](1, 1e3, 1e6, 1e9)*pick[int](1, 1e3))).In(pick(locations...))
}

func duration() time.Duration { return time.Duration(int64(next()) >> below(64)) }

func layout() (text string) {
	if below(3) == 0 {
		return pick(time.Layout, time.ANSIC, time.UnixDate, time.RubyDate, time.RFC822, time.RFC822Z, time.RFC850,
			time.RFC1123, time.RFC1123Z, time.RFC3339, time.RFC3339Nano, time.Kitchen, time.StampMicro, time.DateTime)
	}
	for range 1 + below(7) {
		text += pick("2006", "06", "January", "Jan", "Janet", "01", "1", "02", "_2", "2", "002", "__2", "_2006", "Monday",
			"Mon", "Month", "15", "03", "3", "04", "4", "05", "5", "PM", "pm", ".000", ",00", ".999", ",9", ".000000000000",
			"MST", "-07", "-0700", "-07:00", "-070000", "-07:00:00", "Z07", "Z0700", "Z07:00", "Z070000", "Z07:00:00")
		text += pick(" ", " ", " ", "", "-", ":", "  ", "T", "/")
	}
	return text
}

func damage(text string) string {
	for range below(3) {
		at := below(len(text) + 1)
		piece := pick("", "", "0", "1", "3", "6", "9", " ", "+", "-", ".", ":", "Z", "T", "GMT", "GMT+3", "EST", "\"", "é")
		text = text[:at] + piece + text[min(at+below(2), len(text)):]
	}
	return text
}

func main() {
	rounds := 60
	if len(os.Args) > 1 {
		rounds, _ = strconv.Atoi(os.Args[1])
	}
	time.Local = locations[2]
	for range rounds {
		t, u, d, step := instant(), instant(), duration(), duration()
		year, week := t.ISOWeek()
		fmt.Println(t, t.YearDay(), t.Weekday(), year, week, t.IsDST(), t.UnixMilli(), t.Compare(u), t.Sub(u))
		fmt.Println(t.Add(d), t.Round(step), t.Truncate(step), t.AddDate(below(9)-4, below(61)-30, below(999)-500))
		fmt.Println(time.Date(1970+below(90), time.Month(below(40)-14), below(99)-30, below(60)-20, below(200)-70,
			below(200)-70, below(4e9)-2e9, pick(locations...)))

		shape := layout()
		text := t.Format(shape)
		fmt.Printf("%q %q\n", shape, text)
		fmt.Println(time.Parse(shape, damage(text)))
		fmt.Println(time.ParseInLocation(shape, damage(text), pick(locations...)))

		var back time.Time
		encoded, err := t.MarshalJSON()
		fmt.Println(string(encoded), err, back.UnmarshalJSON([]byte(damage(string(encoded)))), back.UTC())
		encoded, err = t.MarshalBinary()
		fmt.Println(encoded, err, back.UnmarshalBinary(encoded), back.UTC())

		fmt.Println(d, d.Round(step), d.Truncate(step), d.Abs(), d.Hours(), d.Seconds())
		fmt.Println(time.ParseDuration(damage(d.String())))
	}
}
