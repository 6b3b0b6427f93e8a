// Limits, zone changes, monotonic readings and error texts of package time.
package main

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unsafe"
)

func failure(f func()) (caught any) {
	defer func() { caught = recover() }()
	f()
	return nil
}

func zones() {
	york, _ := time.LoadLocation("America/New_York")
	for _, day := range [][3]int{{2021, 3, 14}, {2021, 11, 7}, {2100, 3, 14}, {2100, 11, 7}} {
		for hour := 1; hour <= 3; hour++ {
			fmt.Println(time.Date(day[0], time.Month(day[1]), day[2], hour, 30, 0, 0, york))
		}
	}
	fmt.Println(time.Date(1990, 6, 1, 0, 0, 0, 0, york).ZoneBounds())
	fmt.Println(time.Date(1800, 6, 1, 0, 0, 0, 0, york).ZoneBounds())
	fmt.Println(time.Time{}.ZoneBounds())
	for _, name := range []string{"", "Local", "Mars/Olympus", "../etc", "/etc/localtime", "America"} {
		location, err := time.LoadLocation(name)
		fmt.Println(location == time.UTC, location == time.Local, err)
	}
	fmt.Println(time.LoadLocationFromTZData("x", []byte("TZif2")))
	fmt.Printf("%#v %#v\n", time.Date(2020, 2, 29, 1, 2, 3, 4, york), time.Time{})
	for _, text := range []string{"12:00 EDT", "12:00 EST", "12:00 XYZ", "12:00 GMT-8", "12:00 +03", "12:00 Paris"} {
		fmt.Println(time.ParseInLocation("2006 15:04 MST", "2020 "+text, york))
	}
}

func monotonic() {
	now := time.Now()
	has := func(t time.Time) bool { return strings.Contains(t.String(), " m=") }
	fmt.Println(has(now), has(now.Add(time.Hour)), has(now.Round(0)), has(now.UTC()), has(now.AddDate(0, 0, 1)))
	fmt.Println(now.Equal(now.Round(0)), now == now.Round(0), now.Add(time.Hour).Sub(now), now.Sub(time.Time{}))
	fmt.Println(now.Add(math.MaxInt64).After(now), now.Add(math.MinInt64).Before(now), time.Until(time.Time{}))
	fmt.Println(now.Add(-100*365*24*time.Hour).Sub(now), time.Since(now) >= 0, now.Location() == time.Local)
}

func main() {
	time.Local = time.FixedZone("HERE", 3600)
	var zero time.Time
	fmt.Println(zero, zero.IsZero(), zero.Local().IsZero(), zero.Unix(), zero.Weekday(), unsafe.Sizeof(zero))
	fmt.Printf("%v %+v\n", struct{ t time.Time }{}, struct{ t time.Time }{time.Date(2020, 1, 1, 0, 0, 0, 5, time.UTC)})
	fmt.Println(time.Month(0), time.Month(13), time.Weekday(7), time.December)
	fmt.Println(time.Duration(math.MinInt64), time.Duration(math.MinInt64).Abs(), time.Duration(math.MaxInt64).Round(time.Hour))
	for _, text := range []string{"", "0", "+0", "1", ".s", "1.s", "-.5ms", "1d", "3µs", "9223372036854775808ns", "-9223372036854775808ns"} {
		fmt.Println(time.ParseDuration(text))
	}
	for _, text := range []string{"2023-02-29", "2024-02-29", "2024-13-01", "2024-1-01", "2024-01-01 ", "x"} {
		fmt.Println(time.Parse(time.DateOnly, text))
	}
	first, _ := time.Parse(time.RFC3339, "2020-01-01T00:00:00+05:00")
	second, _ := time.Parse(time.RFC3339, "2020-01-01T00:00:00+05:00")
	fmt.Println(first == second, time.Unix(0, -1).UTC(), time.UnixMilli(-1).UnixMicro())
	fmt.Println(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC).MarshalText())
	fmt.Println(zero.UnmarshalJSON([]byte("null")), zero.UnmarshalJSON([]byte("7")), zero.UnmarshalBinary([]byte{3}))
	fmt.Println(failure(func() { zero.In(nil) }), failure(func() { time.Date(1, 1, 1, 0, 0, 0, 0, nil) }))
	zones()
	monotonic()
}
