package big

//minigo:noescape addVV subVV lshVU rshVU mulAddVWW addMulVVWW basicMul

// The loops over words, which Go has in assembly. The slices of one call have the same length.

func addVV(z, x, y []Word) (carry Word)
func subVV(z, x, y []Word) (borrow Word)
func lshVU(z, x []Word, shift uint) (spilled Word)
func rshVU(z, x []Word, shift uint) (spilled Word)
func mulAddVWW(z, x []Word, factor, addend Word) (carry Word)
func addMulVVWW(z, x, y []Word, factor, addend Word) (carry Word)

// A whole product is one call, and not one for each word of a factor.

func basicMul(product, x, y nat)
func basicSqr(_ *stack, square, x nat) { basicMul(square, x, x) }
