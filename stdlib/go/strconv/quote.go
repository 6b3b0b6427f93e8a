package strconv

// A repertoire says which runes a literal shows unescaped. It mirrors Repertoire in quoting.h.
type repertoire int

const (
	printable repertoire = iota
	asciiOnly
	graphic
)

func quoteString(s string, shown repertoire) string
func quoteRune(r rune, shown repertoire) string
func shows(r rune, shown repertoire) bool
func canBackquote(s string) bool

// IsPrint reports whether r is a letter, mark, number, punctuation, symbol or ASCII space.
func IsPrint(r rune) bool { return shows(r, printable) }

// IsGraphic is IsPrint, but accepts every Unicode space separator too.
func IsGraphic(r rune) bool { return shows(r, graphic) }

// CanBackquote reports whether s could stand between backquotes on one line, with no control
// character other than tab.
func CanBackquote(s string) bool { return canBackquote(s) }

// Quote returns s as a Go string literal in double quotes, escaping what IsPrint rejects.
func Quote(s string) string { return quoteString(s, printable) }

// QuoteToASCII is Quote, but escapes everything outside ASCII too.
func QuoteToASCII(s string) string { return quoteString(s, asciiOnly) }

// QuoteToGraphic is Quote, but escapes only what IsGraphic rejects.
func QuoteToGraphic(s string) string { return quoteString(s, graphic) }

// QuoteRune returns r as a Go rune literal. An invalid rune is written as U+FFFD.
func QuoteRune(r rune) string { return quoteRune(r, printable) }

// QuoteRuneToASCII is QuoteRune, but escapes everything outside ASCII too.
func QuoteRuneToASCII(r rune) string { return quoteRune(r, asciiOnly) }

// QuoteRuneToGraphic is QuoteRune, but escapes only what IsGraphic rejects.
func QuoteRuneToGraphic(r rune) string { return quoteRune(r, graphic) }

// AppendQuote adds Quote(s) to dst.
func AppendQuote(dst []byte, s string) []byte { return append(dst, Quote(s)...) }

// AppendQuoteToASCII adds QuoteToASCII(s) to dst.
func AppendQuoteToASCII(dst []byte, s string) []byte { return append(dst, QuoteToASCII(s)...) }

// AppendQuoteToGraphic adds QuoteToGraphic(s) to dst.
func AppendQuoteToGraphic(dst []byte, s string) []byte { return append(dst, QuoteToGraphic(s)...) }

// AppendQuoteRune adds QuoteRune(r) to dst.
func AppendQuoteRune(dst []byte, r rune) []byte { return append(dst, QuoteRune(r)...) }

// AppendQuoteRuneToASCII adds QuoteRuneToASCII(r) to dst.
func AppendQuoteRuneToASCII(dst []byte, r rune) []byte {
	return append(dst, QuoteRuneToASCII(r)...)
}

// AppendQuoteRuneToGraphic adds QuoteRuneToGraphic(r) to dst.
func AppendQuoteRuneToGraphic(dst []byte, r rune) []byte {
	return append(dst, QuoteRuneToGraphic(r)...)
}
