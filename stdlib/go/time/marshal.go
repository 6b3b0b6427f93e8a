package time

import "errors"

// The binary form is big-endian: a version byte, 8 bytes of seconds since the year 1, 4 of
// nanoseconds and 2 of the zone's offset in minutes. Version 2 adds one for the offset's seconds.
const (
	binaryLength = 15
	minutesOfUTC = -1
)

func appendBigEndian(b []byte, value int64, size int) []byte {
	for size--; size >= 0; size-- {
		b = append(b, byte(value>>(8*size)))
	}
	return b
}

// bigEndian reads a signed number that fills data.
func bigEndian(data []byte) int64 {
	value := int64(int8(data[0]))
	for _, b := range data[1:] {
		value = value<<8 | int64(b)
	}
	return value
}

// AppendBinary appends t's instant and offset in a compact form.
func (t Time) AppendBinary(b []byte) ([]byte, error) {
	minutes, oddSeconds, version := minutesOfUTC, 0, byte(1)
	if t.Location() != UTC {
		_, offset := t.Zone()
		minutes, oddSeconds = offset/60, offset%60
		if minutes == minutesOfUTC || minutes != int(int16(minutes)) {
			return b, errors.New("Time.MarshalBinary: unexpected zone offset")
		}
	}
	if oddSeconds != 0 {
		version = 2
	}
	seconds, nanoseconds := t.split()
	b = appendBigEndian(append(b, version), seconds, 8)
	b = appendBigEndian(appendBigEndian(b, nanoseconds, 4), int64(minutes), 2)
	return appendBigEndian(b, int64(oddSeconds), int(version-1)), nil
}

// MarshalBinary returns what AppendBinary appends.
func (t Time) MarshalBinary() ([]byte, error) { return t.AppendBinary(nil) }

// UnmarshalBinary sets t from the result of MarshalBinary.
func (t *Time) UnmarshalBinary(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("Time.UnmarshalBinary: no data")
	case data[0] != 1 && data[0] != 2:
		return errors.New("Time.UnmarshalBinary: unsupported version")
	case len(data) != binaryLength+int(data[0]-1):
		return errors.New("Time.UnmarshalBinary: invalid length")
	}
	*t = Time{wall: uint64(bigEndian(data[9:13])) % (1 << 30), ext: bigEndian(data[1:9])}
	offset := int(bigEndian(data[13:15])) * 60
	if len(data) > binaryLength {
		offset += int(data[binaryLength])
	}
	switch offset {
	case minutesOfUTC * 60:
	case Local.periodAt(t.Unix()).offset:
		*t = t.Local()
	default:
		t.loc = FixedZone("", offset)
	}
	return nil
}

// GobEncode is MarshalBinary.
func (t Time) GobEncode() ([]byte, error) { return t.MarshalBinary() }

// GobDecode is UnmarshalBinary.
func (t *Time) GobDecode(data []byte) error { return t.UnmarshalBinary(data) }

func (t Time) appendRFC3339(b []byte, method string) ([]byte, error) {
	if year := t.Year(); year < 0 || year > 9999 {
		return nil, errors.New("Time." + method + ": year outside of range [0,9999]")
	}
	if _, offset := t.Zone(); max(offset, -offset) >= secondsPerDay {
		return nil, errors.New("Time." + method + ": timezone hour outside of range [0,23]")
	}
	return t.AppendFormat(b, RFC3339Nano), nil
}

// AppendText appends t in the layout RFC3339Nano, or fails if that standard cannot express t.
func (t Time) AppendText(b []byte) ([]byte, error) { return t.appendRFC3339(b, "AppendText") }

// MarshalText returns what AppendText appends.
func (t Time) MarshalText() ([]byte, error) { return t.appendRFC3339(nil, "MarshalText") }

// UnmarshalText sets t from text in the layout RFC3339.
func (t *Time) UnmarshalText(data []byte) (err error) {
	*t, err = Parse(RFC3339, string(data))
	return err
}

// MarshalJSON returns the result of MarshalText in quotes.
func (t Time) MarshalJSON() ([]byte, error) {
	text, err := t.appendRFC3339(append(make([]byte, 0, 40), '"'), "MarshalJSON")
	if err != nil {
		return nil, err
	}
	return append(text, '"'), nil
}

// UnmarshalJSON sets t from a JSON string in the layout RFC3339. A null changes nothing.
func (t *Time) UnmarshalJSON(data []byte) error {
	switch last := len(data) - 1; {
	case string(data) == "null":
		return nil
	case last > 0 && data[0] == '"' && data[last] == '"':
		return t.UnmarshalText(data[1:last])
	}
	return errors.New("Time.UnmarshalJSON: input is not a JSON string")
}
