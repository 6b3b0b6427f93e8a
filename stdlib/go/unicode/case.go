package unicode

// The cases that To accepts, which also index CaseRange.Delta.
const (
	UpperCase = iota
	LowerCase
	TitleCase
	MaxCase
)

// UpperLower, as a delta, marks a CaseRange in which capitals and small letters take turns.
const UpperLower = MaxRune + 1

// A CaseRange says what to add to the runes from Lo to Hi to reach each case.
type CaseRange struct {
	Lo    uint32
	Hi    uint32
	Delta [MaxCase]rune
}

// A SpecialCase lists where one language departs from the usual case mappings.
type SpecialCase []CaseRange

// TurkishCase keeps the dotted and the dotless I apart.
var TurkishCase SpecialCase = SpecialCase{
	{'I', 'I', [MaxCase]rune{LowerCase: 'ı' - 'I'}},
	{'i', 'i', [MaxCase]rune{UpperCase: 'İ' - 'i', TitleCase: 'İ' - 'i'}},
	{'İ', 'İ', [MaxCase]rune{LowerCase: 'i' - 'İ'}},
	{'ı', 'ı', [MaxCase]rune{UpperCase: 'I' - 'ı', TitleCase: 'I' - 'ı'}},
}

// AzeriCase is the same as TurkishCase.
var AzeriCase SpecialCase = TurkishCase

// ToUpper returns the capital form of r, or r if it has none.
func ToUpper(r rune) rune

// ToLower returns the small form of r, or r if it has none.
func ToLower(r rune) rune

// ToTitle returns the form that r takes at the start of a title, or r if it has none.
func ToTitle(r rune) rune

// SimpleFold steps through the runes that differ from r only by case: it returns the next higher
// one, and wraps round from the highest to the lowest.
func SimpleFold(r rune) rune

// To maps r to UpperCase, LowerCase or TitleCase. Any other case gives ReplacementChar.
func To(_case int, r rune) rune {
	switch _case {
	case UpperCase:
		return ToUpper(r)
	case LowerCase:
		return ToLower(r)
	case TitleCase:
		return ToTitle(r)
	}
	return ReplacementChar
}

// ToUpper is the function ToUpper with the language's exceptions.
func (special SpecialCase) ToUpper(r rune) rune { return special.to(UpperCase, r) }

// ToLower is the function ToLower with the language's exceptions.
func (special SpecialCase) ToLower(r rune) rune { return special.to(LowerCase, r) }

// ToTitle is the function ToTitle with the language's exceptions.
func (special SpecialCase) ToTitle(r rune) rune { return special.to(TitleCase, r) }

func (special SpecialCase) to(target int, r rune) rune {
	for _, span := range special {
		if uint32(r) < span.Lo || uint32(r) > span.Hi {
			continue
		}
		if delta := span.Delta[target]; delta != UpperLower {
			return r + delta
		}
		capital := r - (r-rune(span.Lo))%2
		if target == LowerCase {
			return capital + 1
		}
		return capital
	}
	return To(target, r)
}
