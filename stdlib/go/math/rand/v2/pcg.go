package rand

import "errors"

// A PCG is O'Neill's permuted congruential generator, with 128 bits of state and DXSM output. The
// zero PCG equals NewPCG(0, 0).
type PCG struct{ hi, lo uint64 }

const pcgTag = "pcg:"

// NewPCG returns a PCG whose numbers depend only on the two seeds.
func NewPCG(seed1, seed2 uint64) *PCG { return &PCG{seed1, seed2} }

// Seed puts p in the state that NewPCG gives.
func (p *PCG) Seed(seed1, seed2 uint64) { *p = PCG{seed1, seed2} }

// Uint64 returns the next 64 bits.
func (p *PCG) Uint64() uint64

// AppendBinary appends the state of p to b.
func (p *PCG) AppendBinary(b []byte) ([]byte, error) {
	return appendWord(appendWord(append(b, pcgTag...), p.hi), p.lo), nil
}

// MarshalBinary returns the state of p.
func (p *PCG) MarshalBinary() ([]byte, error) { return p.AppendBinary(nil) }

// UnmarshalBinary restores a state that MarshalBinary returned.
func (p *PCG) UnmarshalBinary(data []byte) error {
	state, tagged := cutTag(data, pcgTag)
	if !tagged || len(state) != 16 {
		return errors.New("invalid PCG encoding")
	}
	p.Seed(readWord(state), readWord(state[8:]))
	return nil
}
