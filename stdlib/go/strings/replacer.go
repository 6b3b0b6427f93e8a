package strings

import "io"

// A Replacer replaces several strings in one pass. Goroutines may share one.
type Replacer struct{ pairs []string }

// NewReplacer takes pairs of an old string and its replacement. Where several old strings match at
// one place, the earliest pair wins. It panics if the last pair is incomplete.
func NewReplacer(oldnew ...string) *Replacer {
	if len(oldnew)%2 != 0 {
		panic("strings.NewReplacer: odd argument count")
	}
	return &Replacer{append([]string{}, oldnew...)}
}

// Replace returns s after the replacements.
func (r *Replacer) Replace(s string) string { return replacePairs(s, r.pairs) }

// WriteString writes s to w after the replacements.
func (r *Replacer) WriteString(w io.Writer, s string) (n int, err error) {
	return io.WriteString(w, r.Replace(s))
}

func replacePairs(s string, pairs []string) string
