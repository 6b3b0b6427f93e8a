package fiat

//minigo:noescape p256Mul p256Square

func p256Mul(product, x, y *p256MontgomeryDomainFieldElement)
func p256Square(square, x *p256MontgomeryDomainFieldElement)
