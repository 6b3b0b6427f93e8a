// Package unicode classifies code points and maps them between cases.
package unicode

const (
	MaxASCII        = '\x7F'       // The last ASCII character.
	MaxLatin1       = '\xFF'       // The last Latin-1 character.
	ReplacementChar = '\uFFFD'     // Stands in for something that is not a character.
	MaxRune         = '\U0010FFFF' // The last code point.
)

// Version is the edition of Unicode that Go 1.26 follows.
const Version = "15.0.0"

// IsLetter reports whether r is in category L.
func IsLetter(r rune) bool

// IsUpper reports whether r is in category Lu, the capital letters.
func IsUpper(r rune) bool

// IsLower reports whether r is in category Ll, the small letters.
func IsLower(r rune) bool

// IsTitle reports whether r is in category Lt, the digraphs that start with a capital.
func IsTitle(r rune) bool

// IsDigit reports whether r is in category Nd, the decimal digits of every script.
func IsDigit(r rune) bool

// IsNumber reports whether r is in category N, which adds numerals and fractions to the digits.
func IsNumber(r rune) bool

// IsMark reports whether r is in category M, the accents and other combining marks.
func IsMark(r rune) bool

// IsPunct reports whether r is in category P.
func IsPunct(r rune) bool

// IsSymbol reports whether r is in category S.
func IsSymbol(r rune) bool

// IsControl reports whether r is in category Cc.
func IsControl(r rune) bool

// IsSpace reports whether r has the White_Space property.
func IsSpace(r rune) bool

// IsGraphic reports whether r is in one of the categories L, M, N, P, S and Zs.
func IsGraphic(r rune) bool

// IsPrint is like IsGraphic, but accepts no space other than U+0020.
func IsPrint(r rune) bool
