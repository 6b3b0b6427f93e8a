package strconv

import "unicode/utf8"

// Unquote returns the value of a Go literal in double quotes, backquotes or single quotes.
func Unquote(s string) (string, error) {
	value, length := readLiteral(s)
	if length != len(s) || length == 0 {
		return "", ErrSyntax
	}
	return string(value), nil
}

// QuotedPrefix returns the literal that s begins with, quotes included.
func QuotedPrefix(s string) (string, error) {
	_, length := readLiteral(s)
	if length == 0 {
		return "", ErrSyntax
	}
	return s[:length], nil
}

// readLiteral decodes the literal at the start of s. Its length is 0 if there is none.
func readLiteral(s string) (value []byte, length int) {
	switch {
	case s == "":
		return nil, 0
	case s[0] == '`':
		return readRawLiteral(s)
	case s[0] != '"' && s[0] != '\'':
		return nil, 0
	}
	quote, rest := s[0], s[1:]
	for count := 0; rest != "" && rest[0] != '\n'; count++ {
		if rest[0] == quote {
			return value, len(s) - len(rest) + 1
		}
		r, multibyte, tail, err := UnquoteChar(rest, quote)
		if err != nil || quote == '\'' && count > 0 {
			break
		}
		if multibyte {
			value = utf8.AppendRune(value, r)
		} else {
			value = append(value, byte(r))
		}
		rest = tail
	}
	return nil, 0
}

func readRawLiteral(s string) (value []byte, length int) {
	for i := 1; i < len(s); i++ {
		if s[i] == '`' {
			return value, i + 1
		}
		if s[i] != '\r' {
			value = append(value, s[i])
		}
	}
	return nil, 0
}

// UnquoteChar decodes the first character or escape in s, the inside of a literal delimited
// by quote (0 for none). multibyte tells whether value is a rune rather than a single byte.
func UnquoteChar(s string, quote byte) (value rune, multibyte bool, tail string, err error) {
	switch {
	case s == "" || s == `\` || s[0] == quote && (quote == '"' || quote == '\''):
		return 0, false, "", ErrSyntax
	case s[0] != '\\':
		r, size := utf8.DecodeRuneInString(s)
		return r, s[0] >= utf8.RuneSelf, s[size:], nil
	}
	const letters, meanings = `abfnrtv\`, "\a\b\f\n\r\t\v\\"
	for i := range len(letters) {
		if s[1] == letters[i] {
			return rune(meanings[i]), false, s[2:], nil
		}
	}
	switch s[1] {
	case '"', '\'':
		if s[1] == quote {
			return rune(quote), false, s[2:], nil
		}
	case 'x':
		return readNumericEscape(s[2:], 2, 16, false)
	case 'u':
		return readNumericEscape(s[2:], 4, 16, true)
	case 'U':
		return readNumericEscape(s[2:], 8, 16, true)
	default:
		return readNumericEscape(s[1:], 3, 8, false)
	}
	return 0, false, "", ErrSyntax
}

func readNumericEscape(s string, digits, base int, isRune bool) (rune, bool, string, error) {
	if len(s) >= digits {
		code, v := parseUnsigned(s[:digits], base, 31)
		if v == parsed && (code <= 0xff || isRune && utf8.ValidRune(rune(code))) {
			return rune(code), isRune, s[digits:], nil
		}
	}
	return 0, false, "", ErrSyntax
}
