package time

import "sync"

// A Location knows the offset from UTC that clocks in some place have at each instant.
type Location struct {
	name    string
	zones   []zone
	initial zone         // In force before the first change.
	changes []zoneChange // In order of time.
	rule    *zoneRule    // In force from the last change, if there is one.
}

type zone struct {
	name   string
	offset int // Seconds east of UTC.
	isDST  bool
}

type zoneChange struct {
	at int64 // In Unix seconds, like every instant in a Location.
	to *zone
}

// A period is a stretch of time in one zone.
type period struct {
	zone
	start, end int64
}

const (
	dawn int64 = -1 << 63
	doom int64 = 1<<63 - 1
)

var (
	utc       = Location{name: "UTC", initial: zone{name: "UTC"}}
	local     Location
	localOnce sync.Once
)

// UTC is Coordinated Universal Time.
var UTC *Location = &utc

// Local is the zone that $TZ names, or else the one in /etc/localtime.
var Local *Location = &local

// FixedZone returns a location that is always offset seconds east of UTC.
func FixedZone(name string, offset int) *Location {
	// Sharing the nameless whole hours makes the same text parse to times that are ==.
	if hours := offset / 3600; name == "" && offset%3600 == 0 && -12 <= hours && hours <= 14 {
		return wholeHours[hours+12]
	}
	return newFixedZone(name, offset)
}

var wholeHours []*Location = makeWholeHours()

func makeWholeHours() (locations []*Location) {
	for hours := -12; hours <= 14; hours++ {
		locations = append(locations, newFixedZone("", hours*3600))
	}
	return locations
}

func newFixedZone(name string, offset int) *Location {
	only := zone{name: name, offset: offset}
	return &Location{name: name, zones: []zone{only}, initial: only}
}

func (l *Location) loaded() *Location {
	if l == nil {
		return &utc
	}
	if l == &local {
		localOnce.Do(loadLocal)
	}
	return l
}

// String returns the name under which l was loaded or made.
func (l *Location) String() string { return l.loaded().name }

func (l *Location) periodAt(instant int64) period {
	l = l.loaded()
	changes := l.changes
	past, limit := 0, len(changes)
	for past < limit {
		if middle := (past + limit) / 2; changes[middle].at <= instant {
			past = middle + 1
		} else {
			limit = middle
		}
	}
	found := period{l.initial, dawn, doom}
	if past > 0 {
		found.zone, found.start = *changes[past-1].to, changes[past-1].at
	}
	if past < len(changes) {
		found.end = changes[past].at
	} else if l.rule != nil {
		return l.rule.periodAt(instant, found.start)
	}
	return found
}

// offsetOf finds the zone with the given name. Of several, it prefers the one in force when
// clocks showed the given time.
func (l *Location) offsetOf(name string, shown int64) (offset int, found bool) {
	for _, candidate := range l.loaded().zones {
		if candidate.name != name {
			continue
		}
		if then := l.periodAt(shown - int64(candidate.offset)); then.name == name {
			return then.offset, true
		}
		if !found {
			offset, found = candidate.offset, true
		}
	}
	return offset, found
}

// Location returns the location in which t is shown.
func (t Time) Location() *Location {
	if t.loc == nil {
		return UTC
	}
	return t.loc
}

// UTC returns the same instant, shown in UTC.
func (t Time) UTC() Time { return t.wallTime(nil) }

// Local returns the same instant, shown in local time.
func (t Time) Local() Time { return t.wallTime(Local) }

// In returns the same instant, shown in loc.
func (t Time) In(loc *Location) Time {
	if loc == nil {
		panic("time: missing Location in call to Time.In")
	}
	return t.wallTime(loc)
}

// Zone returns the abbreviation of the zone in force at t, and its seconds east of UTC.
func (t Time) Zone() (name string, offset int) {
	if t.loc == nil {
		return "UTC", 0
	}
	now := t.loc.periodAt(t.Unix())
	return now.name, now.offset
}

// IsDST reports whether daylight saving is in force at t.
func (t Time) IsDST() bool { return t.loc.periodAt(t.Unix()).isDST }

// ZoneBounds returns when the zone in force at t began and when it ends. A zero Time means never.
func (t Time) ZoneBounds() (start, end Time) {
	now := t.loc.periodAt(t.Unix())
	if now.start != dawn {
		start = Unix(now.start, 0).wallTime(t.loc)
	}
	if now.end != doom {
		end = Unix(now.end, 0).wallTime(t.loc)
	}
	return start, end
}
