package regexp

import (
	"internal/text"
	"io"
	"slices"
)

// collect makes one result of the offsets of each match.
func collect[Result any](re *Regexp, s string, groups, n int, result func(offsets []int) Result) []Result {
	offsets, width := re.program.search(s, groups, n), 2*groups
	if offsets == nil {
		return nil
	}
	results := make([]Result, len(offsets)/width)
	for i := range results {
		results[i] = result(offsets[i*width:][:width:width])
	}
	return results
}

func groupStrings(s string, offsets []int) []string {
	groups := make([]string, len(offsets)/2)
	for i := range groups {
		if start := offsets[2*i]; start >= 0 {
			groups[i] = s[start:offsets[2*i+1]]
		}
	}
	return groups
}

func groupBytes(b []byte, offsets []int) [][]byte {
	groups := make([][]byte, len(offsets)/2)
	for i := range groups {
		if start := offsets[2*i]; start >= 0 {
			groups[i] = slices.Clip(b[start:offsets[2*i+1]])
		}
	}
	return groups
}

func unchanged(offsets []int) []int { return offsets }

// FindStringIndex returns the start and the end of the first match in s.
func (re *Regexp) FindStringIndex(s string) (loc []int) { return re.program.search(s, 1, 1) }

// FindIndex returns the start and the end of the first match in b.
func (re *Regexp) FindIndex(b []byte) (loc []int) { return re.FindStringIndex(text.View(b)) }

// FindReaderIndex is FindIndex for the text of r, which it reads to its end.
func (re *Regexp) FindReaderIndex(r io.RuneReader) (loc []int) {
	return re.FindStringIndex(readText(r))
}

// FindString returns the first match in s, or "".
func (re *Regexp) FindString(s string) (match string) {
	if offsets := re.FindStringIndex(s); offsets != nil {
		match = s[offsets[0]:offsets[1]]
	}
	return match
}

// Find returns the first match in b.
func (re *Regexp) Find(b []byte) (match []byte) {
	if offsets := re.FindIndex(b); offsets != nil {
		match = slices.Clip(b[offsets[0]:offsets[1]])
	}
	return match
}

// FindStringSubmatchIndex returns the offsets of the first match in s, and of its groups.
func (re *Regexp) FindStringSubmatchIndex(s string) []int {
	return re.program.search(s, len(re.names), 1)
}

// FindSubmatchIndex returns the offsets of the first match in b, and of its groups.
func (re *Regexp) FindSubmatchIndex(b []byte) []int { return re.FindStringSubmatchIndex(text.View(b)) }

// FindReaderSubmatchIndex is FindSubmatchIndex for the text of r, which it reads to its end.
func (re *Regexp) FindReaderSubmatchIndex(r io.RuneReader) []int {
	return re.FindStringSubmatchIndex(readText(r))
}

// FindStringSubmatch returns the first match in s, and its groups.
func (re *Regexp) FindStringSubmatch(s string) (groups []string) {
	if offsets := re.FindStringSubmatchIndex(s); offsets != nil {
		groups = groupStrings(s, offsets)
	}
	return groups
}

// FindSubmatch returns the first match in b, and its groups.
func (re *Regexp) FindSubmatch(b []byte) (groups [][]byte) {
	if offsets := re.FindSubmatchIndex(b); offsets != nil {
		groups = groupBytes(b, offsets)
	}
	return groups
}

// FindAllStringIndex is FindStringIndex for successive matches.
func (re *Regexp) FindAllStringIndex(s string, n int) [][]int { return collect(re, s, 1, n, unchanged) }

// FindAllIndex is FindIndex for successive matches.
func (re *Regexp) FindAllIndex(b []byte, n int) [][]int {
	return re.FindAllStringIndex(text.View(b), n)
}

// FindAllString is FindString for successive matches.
func (re *Regexp) FindAllString(s string, n int) []string {
	return collect(re, s, 1, n, func(offsets []int) string { return s[offsets[0]:offsets[1]] })
}

// FindAll is Find for successive matches.
func (re *Regexp) FindAll(b []byte, n int) [][]byte {
	return collect(re, text.View(b), 1, n, func(offsets []int) []byte {
		return slices.Clip(b[offsets[0]:offsets[1]])
	})
}

// FindAllStringSubmatchIndex is FindStringSubmatchIndex for successive matches.
func (re *Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return collect(re, s, len(re.names), n, unchanged)
}

// FindAllSubmatchIndex is FindSubmatchIndex for successive matches.
func (re *Regexp) FindAllSubmatchIndex(b []byte, n int) [][]int {
	return re.FindAllStringSubmatchIndex(text.View(b), n)
}

// FindAllStringSubmatch is FindStringSubmatch for successive matches.
func (re *Regexp) FindAllStringSubmatch(s string, n int) [][]string {
	return collect(re, s, len(re.names), n, func(offsets []int) []string { return groupStrings(s, offsets) })
}

// FindAllSubmatch is FindSubmatch for successive matches.
func (re *Regexp) FindAllSubmatch(b []byte, n int) [][][]byte {
	return collect(re, text.View(b), len(re.names), n, func(offsets []int) [][]byte {
		return groupBytes(b, offsets)
	})
}

// Split returns the pieces of s between matches: at most n, the last holding the rest, unless n is
// negative. An empty match at either end separates nothing.
func (re *Regexp) Split(s string, n int) []string {
	if n == 0 {
		return nil
	}
	pieces, start := []string{}, 0
	if s == "" && re.source == "" {
		return pieces
	}
	for offsets := re.program.search(s, 1, n); len(offsets) > 0; offsets = offsets[2:] {
		if offsets[1] > 0 && offsets[0] < len(s) && len(pieces)+1 != n {
			pieces, start = append(pieces, s[start:offsets[0]]), offsets[1]
		}
	}
	return append(pieces, s[start:])
}
