package unicode

// The general categories.
var (
	C  *RangeTable = category("C")  // Controls, and other code points that are not text.
	Cc *RangeTable = category("Cc") // Control characters.
	Cf *RangeTable = category("Cf") // Formatting characters.
	Cn *RangeTable = category("Cn") // Unassigned code points.
	Co *RangeTable = category("Co") // Code points for private use.
	Cs *RangeTable = category("Cs") // Surrogates.
	L  *RangeTable = category("L")  // Letters.
	LC *RangeTable = category("LC") // Letters that have a case.
	Ll *RangeTable = category("Ll") // Small letters.
	Lm *RangeTable = category("Lm") // Modifier letters.
	Lo *RangeTable = category("Lo") // Letters without case.
	Lt *RangeTable = category("Lt") // Title-case digraphs.
	Lu *RangeTable = category("Lu") // Capital letters.
	M  *RangeTable = category("M")  // Marks.
	Mc *RangeTable = category("Mc") // Marks that take up space.
	Me *RangeTable = category("Me") // Enclosing marks.
	Mn *RangeTable = category("Mn") // Marks that take up no space.
	N  *RangeTable = category("N")  // Numbers.
	Nd *RangeTable = category("Nd") // Decimal digits.
	Nl *RangeTable = category("Nl") // Letters that are numerals.
	No *RangeTable = category("No") // Other numbers.
	P  *RangeTable = category("P")  // Punctuation.
	Pc *RangeTable = category("Pc") // Connectors.
	Pd *RangeTable = category("Pd") // Dashes.
	Pe *RangeTable = category("Pe") // Closing brackets.
	Pf *RangeTable = category("Pf") // Closing quotation marks.
	Pi *RangeTable = category("Pi") // Opening quotation marks.
	Po *RangeTable = category("Po") // Other punctuation.
	Ps *RangeTable = category("Ps") // Opening brackets.
	S  *RangeTable = category("S")  // Symbols.
	Sc *RangeTable = category("Sc") // Currency symbols.
	Sk *RangeTable = category("Sk") // Modifier symbols.
	Sm *RangeTable = category("Sm") // Mathematical symbols.
	So *RangeTable = category("So") // Other symbols.
	Z  *RangeTable = category("Z")  // Separators.
	Zl *RangeTable = category("Zl") // The line separator.
	Zp *RangeTable = category("Zp") // The paragraph separator.
	Zs *RangeTable = category("Zs") // Spaces.
)

// Longer names for some categories.
var (
	Digit  *RangeTable = Nd
	Letter *RangeTable = L
	Lower  *RangeTable = Ll
	Mark   *RangeTable = M
	Number *RangeTable = N
	Other  *RangeTable = C
	Punct  *RangeTable = P
	Space  *RangeTable = Z
	Symbol *RangeTable = S
	Title  *RangeTable = Lt
	Upper  *RangeTable = Lu
)

// Categories holds the table of each general category by its short name.
var Categories map[string]*RangeTable = map[string]*RangeTable{
	"C": C, "Cc": Cc, "Cf": Cf, "Cn": Cn, "Co": Co, "Cs": Cs, "L": L, "LC": LC, "Ll": Ll, "Lm": Lm,
	"Lo": Lo, "Lt": Lt, "Lu": Lu, "M": M, "Mc": Mc, "Me": Me, "Mn": Mn, "N": N, "Nd": Nd, "Nl": Nl,
	"No": No, "P": P, "Pc": Pc, "Pd": Pd, "Pe": Pe, "Pf": Pf, "Pi": Pi, "Po": Po, "Ps": Ps, "S": S,
	"Sc": Sc, "Sk": Sk, "Sm": Sm, "So": So, "Z": Z, "Zl": Zl, "Zp": Zp, "Zs": Zs,
}

// GraphicRanges holds the runes that IsGraphic accepts.
var GraphicRanges []*RangeTable = []*RangeTable{L, M, N, P, S, Zs}

// PrintRanges holds the runes that IsPrint accepts, apart from U+0020.
var PrintRanges []*RangeTable = []*RangeTable{L, M, N, P, S}

func category(name string) *RangeTable { return newTable(categoryBounds(name)...) }

func categoryBounds(name string) []rune
