package time

// A scanner takes pieces off the front of a time, a duration or a zone rule.
type scanner struct{ rest string }

func isDigit(c byte) bool { return c-'0' < 10 }
func isUpper(c byte) bool { return c-'A' < 26 }
func isLower(c byte) bool { return c-'a' < 26 }

// byteAt returns zero beyond the end of s.
func byteAt(s string, index int) byte {
	if index < len(s) {
		return s[index]
	}
	return 0
}

func hasPrefix(s, prefix string) bool { return len(s) >= len(prefix) && s[:len(prefix)] == prefix }

func (s *scanner) take(count int) (taken string) {
	taken, s.rest = s.rest[:count], s.rest[count:]
	return taken
}

func (s *scanner) accept(c byte) bool {
	if s.rest == "" || s.rest[0] != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *scanner) takeWhile(wanted func(byte) bool) string {
	count := 0
	for count < len(s.rest) && wanted(s.rest[count]) {
		count++
	}
	return s.take(count)
}

func (s *scanner) digits() string { return s.takeWhile(isDigit) }

// number takes up to most digits. With fewer than least it takes nothing.
func (s *scanner) number(least, most int) (value int, ok bool) {
	text, count := s.rest, 0
	for ; count < most && count < len(text) && text[count]-'0' < 10; count++ {
		value = value*10 + int(text[count]-'0')
	}
	if count < least {
		return 0, false
	}
	s.rest = text[count:]
	return value, true
}

// sign takes a plus or a minus and returns +1 or -1, or else 0.
func (s *scanner) sign() int {
	switch {
	case s.accept('+'):
		return +1
	case s.accept('-'):
		return -1
	}
	return 0
}

// quote is how this package's errors show text: bytes outside printable ASCII in hexadecimal.
func quote(s string) string {
	const hex = "0123456789abcdef"
	text := []byte{'"'}
	for _, c := range []byte(s) {
		switch {
		case c < ' ' || c >= 0x80:
			text = append(text, '\\', 'x', hex[c/16], hex[c%16])
		case c == '"' || c == '\\':
			text = append(text, '\\', c)
		default:
			text = append(text, c)
		}
	}
	return string(text) + `"`
}
