package unicode

// A RangeTable is a set of code points, as ascending ranges that do not overlap.
type RangeTable struct {
	R16         []Range16
	R32         []Range32
	LatinOffset int // How many of R16 end within Latin-1.
}

// A Range16 holds every Stride-th code point from Lo to Hi, all below U+10000.
type Range16 struct {
	Lo     uint16
	Hi     uint16
	Stride uint16
}

// A Range32 holds every Stride-th code point from Lo to Hi, all from U+10000 up.
type Range32 struct {
	Lo     uint32
	Hi     uint32
	Stride uint32
}

// Is reports whether the table holds r.
func Is(rangeTab *RangeTable, r rune) bool { return holds(rangeTab.R16, rangeTab.R32, r) }

// In reports whether any of the tables holds r.
func In(r rune, ranges ...*RangeTable) bool { return IsOneOf(ranges, r) }

// IsOneOf is In with the tables in a slice.
func IsOneOf(ranges []*RangeTable, r rune) bool {
	for _, table := range ranges {
		if holds(table.R16, table.R32, r) {
			return true
		}
	}
	return false
}

func holds(narrow []Range16, wide []Range32, r rune) bool

// newTable builds a table from ascending pairs of a first and a last code point.
func newTable(bounds ...rune) *RangeTable {
	const lastNarrow = 0xFFFF
	table := new(RangeTable)
	for ; len(bounds) > 0; bounds = bounds[2:] {
		first, last := bounds[0], bounds[1]
		if first <= lastNarrow {
			table.R16 = append(table.R16, Range16{uint16(first), uint16(min(last, lastNarrow)), 1})
		}
		if last > lastNarrow {
			table.R32 = append(table.R32, Range32{uint32(max(first, lastNarrow+1)), uint32(last), 1})
		}
		if last <= MaxLatin1 {
			table.LatinOffset++
		}
	}
	return table
}
