package fmt

import (
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	endOfInput rune = -1
	unlimited       = 1 << 30
)

// A scanner reads its source one rune ahead, and gives that rune back when it finishes.
// It abandons a call by panicking with a scanFailure.
type scanner struct {
	source    io.RuneReader
	ahead     rune
	aheadSize int
	held      bool // ahead has been read from the source but not yet taken.
	ended     bool
	token     []byte

	width          int // Of the current verb.
	allowance      int // How many runes of that width are left.
	newlineIsSpace bool
	newlineIsEnd   bool
}

type scanFailure struct{ cause error }

func newScanner(r io.Reader) *scanner {
	s := &scanner{width: unlimited, allowance: unlimited}
	if runes, ok := r.(io.RuneScanner); ok {
		s.source = runes
	} else {
		s.source = &thriftyReader{source: r}
	}
	return s
}

func (s *scanner) fail(reason string) { panic(scanFailure{errors.New(reason)}) }

func (s *scanner) check(err error) {
	if err != nil {
		panic(scanFailure{err})
	}
}

// finish is deferred by each scanning function.
func (s *scanner) finish(err *error) {
	if source, ok := s.source.(io.RuneScanner); ok && s.held {
		source.UnreadRune()
	}
	if reason := recover(); reason != nil {
		*err = causeOf(reason)
	}
}

// causeOf returns the error of a scanFailure, and lets any other panic go on.
func causeOf(reason any) error {
	failure, ok := reason.(scanFailure)
	if !ok {
		panic(reason)
	}
	return failure.cause
}

func (s *scanner) peek() rune {
	if s.ended || s.allowance <= 0 {
		return endOfInput
	}
	if !s.held {
		r, size, err := s.source.ReadRune()
		if err != nil {
			if err != io.EOF {
				s.check(err)
			}
			s.ended, s.aheadSize = true, 0
			return endOfInput
		}
		s.ahead, s.aheadSize, s.held = r, size, true
	}
	return s.ahead
}

// drop passes over the rune that peek has just returned.
func (s *scanner) drop() {
	s.held = false
	s.allowance--
	s.ended = s.newlineIsEnd && s.ahead == '\n'
}

func (s *scanner) take() rune {
	r := s.peek()
	if r != endOfInput {
		s.drop()
	}
	return r
}

func (s *scanner) mustTake() rune {
	r := s.take()
	if r == endOfInput {
		s.check(io.ErrUnexpectedEOF)
	}
	return r
}

func (s *scanner) needInput() {
	if s.peek() == endOfInput {
		s.check(io.EOF)
	}
}

// accept moves the next rune to the token if it is one of the ASCII characters in set.
func (s *scanner) accept(set string) bool {
	r := s.peek()
	if uint32(r) >= utf8.RuneSelf || strings.IndexByte(set, byte(r)) < 0 {
		return false
	}
	s.token = append(s.token, byte(r))
	s.drop()
	return true
}

func (s *scanner) acceptRun(set string) {
	for s.accept(set) {
	}
}

func (s *scanner) acceptWhile(wanted func(rune) bool) {
	for r := s.peek(); r != endOfInput && wanted(r); r = s.peek() {
		s.token = utf8.AppendRune(s.token, r)
		s.drop()
	}
}

func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	return unicode.IsSpace(r)
}

func isWordRune(r rune) bool { return !isSpace(r) }

// skipBlanks passes over spaces up to the end of the line.
func (s *scanner) skipBlanks() {
	for r := s.peek(); r != '\n' && isSpace(r); r = s.peek() {
		s.drop()
	}
}

func (s *scanner) SkipSpace() {
	for r := s.peek(); isSpace(r); r = s.peek() {
		s.drop()
		if r == '\n' && !s.newlineIsSpace {
			s.fail("unexpected newline")
		}
	}
}

func (s *scanner) recoverInto(err *error) {
	if reason := recover(); reason != nil {
		*err = causeOf(reason)
	}
}

func (s *scanner) ReadRune() (r rune, size int, err error) {
	defer s.recoverInto(&err)
	if next := s.take(); next != endOfInput {
		return next, s.aheadSize, nil
	}
	return 0, 0, io.EOF
}

func (s *scanner) UnreadRune() error {
	if !s.held && s.aheadSize > 0 {
		s.held, s.ended = true, false
		s.allowance++
	}
	return nil
}

func (s *scanner) Token(skipSpace bool, f func(rune) bool) (token []byte, err error) {
	defer s.recoverInto(&err)
	if skipSpace {
		s.SkipSpace()
	}
	if f == nil {
		f = isWordRune
	}
	s.token = s.token[:0]
	s.acceptWhile(f)
	return s.token, nil
}

func (s *scanner) Width() (int, bool) {
	if s.width == unlimited {
		return 0, false
	}
	return s.width, true
}

func (s *scanner) Read([]byte) (int, error) {
	return 0, errors.New("ScanState's Read should not be called. Use ReadRune")
}

// A thriftyReader decodes runes a byte at a time, since its source cannot take any back.
type thriftyReader struct {
	source  io.Reader
	pending [utf8.UTFMax]byte
	count   int
}

func (t *thriftyReader) ReadRune() (rune, int, error) {
	for !utf8.FullRune(t.pending[:t.count]) {
		n, err := t.source.Read(t.pending[t.count : t.count+1])
		t.count += n
		if n == 0 && err != nil {
			if t.count == 0 || err != io.EOF {
				return 0, 0, err
			}
			break
		}
	}
	r, size := utf8.DecodeRune(t.pending[:t.count])
	t.count = copy(t.pending[:], t.pending[size:t.count])
	return r, size, nil
}
