package fmt

import (
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	decimalDigits = "0123456789_"
	hexDigits     = "0123456789abcdefABCDEF_"
	floatVerbs    = "vfFeEgGb"
)

// operand reads one value into what target points to.
func (s *scanner) operand(target any, verb rune) {
	s.token = s.token[:0]
	switch target := target.(type) {
	case *int:
		*target = int(s.signed(verb, 64))
	case *int64:
		*target = s.signed(verb, 64)
	case *string:
		*target = s.text(verb)
	case Scanner:
		err := target.Scan(s, verb)
		if err == io.EOF {
			err = io.ErrUnexpectedEOF
		}
		s.check(err)
	default:
		s.reflected(reflect.ValueOf(target), verb)
	}
}

func (s *scanner) reflected(pointer reflect.Value, verb rune) {
	if pointer.Kind() != reflect.Pointer {
		s.fail("type not a pointer: " + pointer.Type().String())
	}
	switch v := pointer.Elem(); {
	case v.CanInt():
		v.SetInt(s.signed(verb, v.Type().Bits()))
	case v.CanUint():
		v.SetUint(s.unsigned(verb, v.Type().Bits()))
	case v.CanFloat():
		s.checkVerb(verb, floatVerbs, v.Kind().String())
		s.beginValue()
		v.SetFloat(s.parseFloat(s.floatToken(), v.Type().Bits()))
	case v.CanComplex():
		v.SetComplex(s.complexNumber(verb, v.Type().Bits()/2))
	case v.Kind() == reflect.Bool:
		v.SetBool(s.boolean(verb))
	case v.Kind() == reflect.String:
		v.SetString(s.text(verb))
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		v.SetBytes([]byte(s.text(verb)))
	default:
		s.fail("can't scan type: " + pointer.Type().String())
	}
}

func (s *scanner) beginValue() {
	s.SkipSpace()
	s.needInput()
}

func (s *scanner) checkVerb(verb rune, suitable, kind string) {
	if verb != 'v' && !strings.ContainsRune(suitable, verb) {
		s.fail("bad verb '%" + string(verb) + "' for " + kind)
	}
}

// spell accepts the letters of word in either case, and returns how many it found.
func (s *scanner) spell(word string) int {
	for i, letter := range word {
		if !s.accept(string([]rune{letter, letter - 'a' + 'A'})) {
			return i
		}
	}
	return len(word)
}

func (s *scanner) boolean(verb rune) bool {
	s.beginValue()
	s.checkVerb(verb, "t", "boolean")
	first, rest := s.take(), ""
	switch first {
	case 't', 'T':
		rest = "rue"
	case 'f', 'F':
		rest = "alse"
	}
	if found := s.spell(rest); found != 0 && found != len(rest) {
		s.fail("syntax error scanning boolean")
	}
	return first == '1' || rest == "rue"
}

func (s *scanner) character(bits int) rune {
	s.needInput()
	r := s.take()
	if bits < 32 && r >= 1<<(bits-1) {
		s.fail("overflow on character value " + string(r))
	}
	return r
}

func (s *scanner) signed(verb rune, bits int) int64 {
	if verb == 'c' {
		return int64(s.character(bits))
	}
	token, base := s.integerToken(verb, "+-")
	i, err := strconv.ParseInt(token, base, 64)
	s.check(err)
	if top := i >> (bits - 1); top != 0 && top != -1 {
		s.fail("integer overflow on token " + token)
	}
	return i
}

func (s *scanner) unsigned(verb rune, bits int) uint64 {
	if verb == 'c' {
		return uint64(s.character(bits))
	}
	token, base := s.integerToken(verb, "")
	i, err := strconv.ParseUint(token, base, 64)
	s.check(err)
	if i>>bits != 0 {
		s.fail("unsigned integer overflow on token " + token)
	}
	return i
}

// integerToken reads an integer's text, and returns the base for strconv to read it in.
func (s *scanner) integerToken(verb rune, signs string) (token string, base int) {
	s.beginValue()
	s.checkVerb(verb, "dxXobU", "integer")
	if verb == 'U' {
		if s.take() != 'U' || s.take() != '+' {
			s.fail("bad unicode format ")
		}
	} else {
		s.accept(signs)
	}
	digits := decimalDigits
	switch verb {
	case 'v':
		if s.accept("0") {
			s.acceptRun(s.digitsAfterZero())
			return string(s.token), 0
		}
	case 'd':
		base, digits = 10, decimalDigits[:10]
	case 'o':
		base, digits = 8, decimalDigits[:8]
	case 'b':
		base, digits = 2, decimalDigits[:2]
	default:
		base, digits = 16, hexDigits[:22]
	}
	s.needInput()
	if !s.accept(digits) {
		s.fail("expected integer")
	}
	s.acceptRun(digits)
	return string(s.token), base
}

// digitsAfterZero accepts the letter of a base prefix, and returns the digits of that base.
func (s *scanner) digitsAfterZero() string {
	if s.accept("xX") {
		return hexDigits
	}
	if s.accept("bB") {
		return "01_"
	}
	s.accept("oO")
	return "01234567_"
}

func (s *scanner) floatToken() string {
	s.token = s.token[:0]
	if s.spell("nan") == 3 {
		return string(s.token)
	}
	s.accept("+-")
	if s.spell("inf") == 3 {
		return string(s.token)
	}
	digits, exponents := decimalDigits, "eEpP"
	if s.accept("0") && s.accept("xX") {
		digits, exponents = hexDigits, "pP"
	}
	s.acceptRun(digits)
	if s.accept(".") {
		s.acceptRun(digits)
	}
	if s.accept(exponents) {
		s.accept("+-")
		s.acceptRun(decimalDigits)
	}
	return string(s.token)
}

// parseFloat also reads what %b prints, a decimal mantissa with a binary exponent.
func (s *scanner) parseFloat(token string, bits int) float64 {
	mantissa, exponent, isBinary := strings.Cut(token, "p")
	if strings.ContainsAny(token, "xX") {
		mantissa, isBinary = token, false
	}
	f, err := strconv.ParseFloat(mantissa, bits)
	if err == nil && isBinary {
		var power int
		power, err = strconv.Atoi(exponent)
		f = math.Ldexp(f, power)
	}
	if failure, ok := err.(*strconv.NumError); ok {
		failure.Num = token
	}
	s.check(err)
	return f
}

func (s *scanner) complexNumber(verb rune, partBits int) complex128 {
	const malformed = "syntax error scanning complex number"
	s.checkVerb(verb, floatVerbs, "complex")
	s.beginValue()
	enclosed := s.accept("(")
	realPart := s.floatToken()
	sign := string(s.peek())
	if !s.accept("+-") {
		s.fail(malformed)
	}
	imaginaryPart := sign + s.floatToken()
	if !s.accept("i") || enclosed && !s.accept(")") {
		s.fail(malformed)
	}
	return complex(s.parseFloat(realPart, partBits), s.parseFloat(imaginaryPart, partBits))
}

func (s *scanner) text(verb rune) string {
	s.checkVerb(verb, "sqxX", "string")
	s.beginValue()
	switch verb {
	case 'q':
		return s.quotedText()
	case 'x', 'X':
		return s.hexText()
	}
	s.acceptWhile(isWordRune)
	return string(s.token)
}

func (s *scanner) quotedText() string {
	quote := s.take()
	if quote != '"' && quote != '`' {
		s.fail("expected quoted string")
	}
	for r := s.mustTake(); r != quote; r = s.mustTake() {
		s.token = utf8.AppendRune(s.token, r)
		if r == '\\' && quote == '"' {
			s.token = utf8.AppendRune(s.token, s.mustTake())
		}
	}
	if quote == '`' {
		return string(s.token)
	}
	text, err := strconv.Unquote(`"` + string(s.token) + `"`)
	s.check(err)
	return text
}

func (s *scanner) hexText() string {
	var decoded []byte
	for s.accept(hexDigits[:22]) {
		if !s.accept(hexDigits[:22]) {
			s.mustTake()
			s.fail("illegal hex digit")
		}
		b, _ := strconv.ParseUint(string(s.token), 16, 8)
		decoded, s.token = append(decoded, byte(b)), s.token[:0]
	}
	if decoded == nil {
		s.fail("no hex data for %x string")
	}
	return string(decoded)
}
