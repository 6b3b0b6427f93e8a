package bytes

import (
	"internal/text"
	"iter"
	"strings"
)

// Cut returns the parts of s on each side of the first sep. Without one, it returns s, nil, false.
func Cut(s, sep []byte) (before, after []byte, found bool)

// Split returns the parts of s that lie between occurrences of sep. An empty sep splits s into its
// runes.
func Split(s, sep []byte) [][]byte { return SplitN(s, sep, -1) }

// SplitN is Split into at most n parts, the last holding the rest. A negative n sets no limit, and
// zero gives nil.
func SplitN(s, sep []byte, n int) [][]byte {
	return parts(strings.SplitN(text.View(s), text.View(sep), n))
}

// SplitAfter is Split with each sep left at the end of its part.
func SplitAfter(s, sep []byte) [][]byte { return SplitAfterN(s, sep, -1) }

// SplitAfterN is SplitN with each sep left at the end of its part.
func SplitAfterN(s, sep []byte, n int) [][]byte {
	return parts(strings.SplitAfterN(text.View(s), text.View(sep), n))
}

// Fields returns the words of s: the runs of runes that are not white space.
func Fields(s []byte) [][]byte { return parts(strings.Fields(text.View(s))) }

// FieldsFunc returns the runs of runes in s that f rejects.
func FieldsFunc(s []byte, f func(rune) bool) [][]byte {
	return parts(strings.FieldsFunc(text.View(s), f))
}

// SplitSeq yields what Split returns, one at a time. The sequence can be used once.
func SplitSeq(s, sep []byte) iter.Seq[[]byte] {
	return eachPart(strings.SplitSeq(text.View(s), text.View(sep)))
}

// SplitAfterSeq yields what SplitAfter returns, one at a time. The sequence can be used once.
func SplitAfterSeq(s, sep []byte) iter.Seq[[]byte] {
	return eachPart(strings.SplitAfterSeq(text.View(s), text.View(sep)))
}

// FieldsSeq yields what Fields returns, one at a time.
func FieldsSeq(s []byte) iter.Seq[[]byte] { return eachPart(strings.FieldsSeq(text.View(s))) }

// FieldsFuncSeq yields what FieldsFunc returns, one at a time.
func FieldsFuncSeq(s []byte, f func(rune) bool) iter.Seq[[]byte] {
	return eachPart(strings.FieldsFuncSeq(text.View(s), f))
}

// Lines yields the lines of s, each with its newline if it has one. The sequence can be used once.
func Lines(s []byte) iter.Seq[[]byte] { return eachPart(strings.Lines(text.View(s))) }

// parts turns views back into the slices that they look at.
func parts(views []string) [][]byte {
	if views == nil {
		return nil
	}
	result := make([][]byte, len(views))
	for i, view := range views {
		result[i] = text.Bytes(view)
	}
	return result
}

func eachPart(views iter.Seq[string]) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		views(func(view string) bool { return yield(text.Bytes(view)) })
	}
}
