package nistec

//minigo:noescape p256AddPoints p256AddAffinePoint p256DoublePoint p256InvertScalar
//minigo:noescape p256AffineTable.Select

// The natives return nothing, so that the points that they are given can stay on the stack.

func (sum *P256Point) Add(p, q *P256Point) *P256Point {
	p256AddPoints(sum, p, q)
	return sum
}

func (sum *P256Point) AddAffine(p *P256Point, q *p256AffinePoint, qIsInfinity int) *P256Point {
	p256AddAffinePoint(sum, p, q, qIsInfinity)
	return sum
}

func (result *P256Point) Double(p *P256Point) *P256Point {
	p256DoublePoint(result, p)
	return result
}

func (table *p256AffineTable) Select(result *p256AffinePoint, number uint8)

func P256OrdInverse(encoded []byte) ([]byte, error) {
	var scalar p256OrdElement
	if _, err := scalar.SetBytes(encoded); err != nil {
		return nil, err
	}
	p256InvertScalar(&scalar)
	return scalar.Bytes(), nil
}

//minigo:additions

func p256AddPoints(sum, p, q *P256Point)
func p256AddAffinePoint(sum, p *P256Point, q *p256AffinePoint, qIsInfinity int)
func p256DoublePoint(result, p *P256Point)
func p256InvertScalar(scalar *p256OrdElement)
