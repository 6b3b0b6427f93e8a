package bigmod

//minigo:noescape addMulVVW multiplyModulo

func addMulVVW(sum, x []uint, y uint) (carry uint)

func (x *Nat) montgomeryMul(left, right *Nat, m *Modulus) *Nat {
	size := len(m.nat.limbs)
	// Resetting would wipe a factor that is also the result.
	if x != left && x != right {
		x.reset(size)
	}
	multiplyModulo(x.limbs[:size], left.limbs[:size], right.limbs[:size], m.nat.limbs, m.m0inv)
	if len(x.limbs) > size {
		clear(x.limbs[size:])
	}
	x.limbs = x.limbs[:size]
	return x
}

//minigo:additions

func multiplyModulo(result, x, y, modulus []uint, negatedInverse uint)
