package bufio

import (
	"errors"
	"io"
)

// MaxScanTokenSize limits the length of a token, unless Scanner.Buffer sets another limit.
const MaxScanTokenSize = 64 << 10

// The errors of a Scanner.
var (
	ErrTooLong         = errors.New("bufio.Scanner: token too long")
	ErrNegativeAdvance = errors.New("bufio.Scanner: SplitFunc returns negative advance count")
	ErrAdvanceTooFar   = errors.New("bufio.Scanner: SplitFunc returns advance count beyond input")
	ErrBadReadCount    = errors.New("bufio.Scanner: Read returned impossible count")
)

// ErrFinalToken is how a SplitFunc ends a scan without an error. A token beside it is the last.
var ErrFinalToken = errors.New("final token")

// A SplitFunc finds the first token in data, and says how many bytes to move on by. A nil token
// asks for more input; atEOF says that there is none.
type SplitFunc func(data []byte, atEOF bool) (advance int, token []byte, err error)

// A Scanner splits its input into tokens: lines, unless Split says otherwise.
type Scanner struct {
	source  io.Reader
	split   SplitFunc
	limit   int
	storage []byte
	unread  []byte // Part of storage, with a capacity that reaches to its end.
	token   []byte
	ended   error // Why no more is read from the source; io.EOF if nothing went wrong.
	stalls  int   // Tokens in a row that used up nothing after the input ended.
	started bool
	stopped bool // By ErrFinalToken.
}

// NewScanner returns a Scanner that reads lines from r.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{source: r, split: ScanLines, limit: MaxScanTokenSize}
}

// Buffer gives the Scanner its first buffer, and the size to which it may grow. It panics once
// scanning has started.
func (s *Scanner) Buffer(buf []byte, max int) {
	if s.started {
		panic("Buffer called after Scan")
	}
	s.storage, s.unread, s.limit = buf[:cap(buf)], buf[:0], max
}

// Split sets the function that finds tokens. It panics once scanning has started.
func (s *Scanner) Split(split SplitFunc) {
	if s.started {
		panic("Split called after Scan")
	}
	s.split = split
}

// Bytes returns the latest token, which stays valid until the next Scan.
func (s *Scanner) Bytes() []byte { return s.token }

// Text returns a copy of the latest token.
func (s *Scanner) Text() string { return string(s.token) }

// Err returns the first error that the Scanner met, other than io.EOF.
func (s *Scanner) Err() error {
	if s.ended != io.EOF {
		return s.ended
	}
	return nil
}

// Scan moves to the next token. It returns false at the end of the input, or after an error.
func (s *Scanner) Scan() bool {
	s.started = true
	for !s.stopped {
		atEOF := s.ended != nil
		if len(s.unread) > 0 || atEOF {
			advance, token, err := s.split(s.unread, atEOF)
			if err != nil || uint(advance) > uint(len(s.unread)) {
				return s.refuse(advance, token, err)
			}
			s.unread, s.token = s.unread[advance:], token
			if token != nil {
				if atEOF {
					s.noteProgress(advance)
				}
				return true
			}
		}
		if atEOF {
			s.unread = s.storage[:0]
			return false
		}
		if !s.makeRoom() {
			s.end(ErrTooLong)
			return false
		}
		s.read()
	}
	return false
}

// refuse deals with an answer of the SplitFunc that ends the scan, and gives the result of Scan.
func (s *Scanner) refuse(advance int, token []byte, err error) bool {
	switch {
	case err == ErrFinalToken:
		s.token, s.stopped = token, true
		return token != nil
	case err != nil:
		s.end(err)
	case advance < 0:
		s.end(ErrNegativeAdvance)
	default:
		s.end(ErrAdvanceTooFar)
	}
	return false
}

func (s *Scanner) noteProgress(advance int) {
	if advance > 0 {
		s.stalls = 0
	} else if s.stalls++; s.stalls > maxEmptyReads {
		panic("bufio.Scan: too many empty tokens without progressing")
	}
}

func (s *Scanner) end(reason error) {
	if s.Err() == nil {
		s.ended = reason
	}
}

// makeRoom leaves space after the unread bytes, unless they are as long as a token may be.
func (s *Scanner) makeRoom() bool {
	size := len(s.storage)
	switch {
	case len(s.unread) < size:
		if len(s.unread) < cap(s.unread) && cap(s.unread) >= size-size/2 {
			return true
		}
	case size >= s.limit:
		return false
	case size == 0:
		s.storage = make([]byte, min(defaultSize, s.limit))
	default:
		s.storage = make([]byte, min(2*size, s.limit))
	}
	s.unread = append(s.storage[:0], s.unread...)
	return true
}

func (s *Scanner) read() {
	room := s.unread[len(s.unread):cap(s.unread)]
	for range maxEmptyReads + 1 {
		n, err := s.source.Read(room)
		if uint(n) > uint(len(room)) {
			n, err = 0, ErrBadReadCount
		}
		if n > 0 || err != nil {
			s.unread, s.ended = s.unread[:len(s.unread)+n], err
			return
		}
	}
	s.ended = io.ErrNoProgress
}
