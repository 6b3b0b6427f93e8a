package time

import (
	"errors"
	"syscall"
)

// Zones come from the system's files, in the TZif format of RFC 8536.
var zoneFolders = [...]string{"/usr/share/zoneinfo/", "/usr/share/lib/zoneinfo/", "/usr/lib/locale/TZ/", "/etc/zoneinfo/"}

var errMalformedZone error = errors.New("malformed time zone information")

// LoadLocation returns the location with a name such as "Europe/Paris", from the folder
// $ZONEINFO or the system's zone files. "" and "UTC" give UTC, and "Local" gives Local.
func LoadLocation(name string) (*Location, error) {
	switch name {
	case "", "UTC":
		return UTC, nil
	case "Local":
		return Local, nil
	}
	for i := range len(name) {
		if name[0] == '/' || name[0] == '\\' || hasPrefix(name[i:], "..") {
			return nil, errors.New("time: invalid location name")
		}
	}
	if folder, _ := syscall.Getenv("ZONEINFO"); folder != "" {
		if location, err := loadZoneFile(name, folder+"/"+name); err == nil {
			return location, nil
		}
	}
	return findZone(name)
}

func findZone(name string) (*Location, error) {
	for _, folder := range zoneFolders {
		if location, err := loadZoneFile(name, folder+name); err != syscall.ENOENT {
			return location, err
		}
	}
	return nil, errors.New("unknown time zone " + name)
}

func loadLocal() {
	name, chosen := syscall.Getenv("TZ")
	if hasPrefix(name, ":") {
		name = name[1:]
	}
	var found *Location
	switch {
	case !chosen || name == "/etc/localtime":
		found, _ = loadZoneFile("Local", "/etc/localtime")
	case hasPrefix(name, "/"):
		found, _ = loadZoneFile(name, name)
	case name != "" && name != "UTC":
		found, _ = findZone(name)
	}
	local = *found.loaded()
}

func loadZoneFile(name, path string) (*Location, error) {
	const largest = 10 << 20
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(fd)
	var data []byte
	for chunk := make([]byte, 4096); len(data) <= largest; {
		count, err := syscall.Read(fd, chunk)
		if err != nil {
			return nil, err
		}
		if count == 0 {
			return LoadLocationFromTZData(name, data)
		}
		data = append(data, chunk[:count]...)
	}
	return nil, errors.New("time: file " + name + " is too large")
}

// LoadLocationFromTZData makes a location with the given name from the contents of a zone file.
func LoadLocationFromTZData(name string, data []byte) (*Location, error) {
	block, rest, ok := cutZoneBlock(data, 4)
	if ok && data[4] != 0 {
		// From version 2 on, the same data follows with 64-bit instants.
		block, rest, ok = cutZoneBlock(rest, 8)
	}
	location := &Location{name: name}
	if !ok || !location.readZones(block) || !location.readChanges(block) {
		return nil, errMalformedZone
	}
	if last := len(rest) - 1; last > 1 && rest[0] == '\n' && rest[last] == '\n' {
		location.rule = parseZoneRule(string(rest[1:last]))
	}
	return location, nil
}

// A zoneBlock is the tables of a zone file, undecoded.
type zoneBlock struct {
	instants, indices, zones []byte
	names                    string
}

const zoneRecordSize = 6

func cutZoneBlock(data []byte, instantSize int) (block zoneBlock, rest []byte, ok bool) {
	const headerSize = 44
	if len(data) < headerSize || string(data[:4]) != "TZif" || data[4] != 0 && data[4] != '2' && data[4] != '3' {
		return block, nil, false
	}
	count := func(index int) int { return int(uint32(bigEndian(data[20+4*index:][:4]))) }
	rest, ok = data[headerSize:], true
	table := func(size int) (bytes []byte) {
		if ok = ok && size <= len(rest); ok {
			bytes, rest = rest[:size], rest[size:]
		}
		return bytes
	}
	block = zoneBlock{table(count(3) * instantSize), table(count(3)), table(count(4) * zoneRecordSize), string(table(count(5)))}
	table(count(2)*(instantSize+4) + count(1) + count(0)) // Leap seconds and two sets of flags.
	return block, rest, ok
}

func (l *Location) readZones(block zoneBlock) bool {
	for record := block.zones; len(record) > 0; record = record[zoneRecordSize:] {
		if int(record[5]) >= len(block.names) {
			return false
		}
		names := scanner{block.names[record[5]:]}
		name := names.takeWhile(func(c byte) bool { return c != 0 })
		l.zones = append(l.zones, zone{name, int(bigEndian(record[:4])), record[4] != 0})
	}
	if len(l.zones) == 0 {
		return false
	}
	l.initial = l.zones[0]
	return true
}

func (l *Location) readChanges(block zoneBlock) bool {
	l.changes = make([]zoneChange, len(block.indices))
	for i, index := range block.indices {
		if int(index) >= len(l.zones) {
			return false
		}
		size := len(block.instants) / len(block.indices)
		l.changes[i] = zoneChange{bigEndian(block.instants[i*size:][:size]), &l.zones[index]}
	}
	return true
}
