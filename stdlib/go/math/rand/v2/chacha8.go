package rand

import "errors"

// A ChaCha8 is the ChaCha8Rand generator, which is cryptographically strong. Each key yields a
// batch of numbers and then the next key.
type ChaCha8 struct {
	key   [32]byte
	used  uint64      // How much of the batch has been handed out.
	batch [128]uint64 // Its last four words are the next key.
	spare []byte      // What Read has left over of a number.
}

const (
	chaCha8Tag   = "chacha8:"
	spareTag     = "readbuf:"
	batchNumbers = 124
)

// NewChaCha8 returns a ChaCha8 whose numbers depend only on seed.
func NewChaCha8(seed [32]byte) *ChaCha8 {
	c := &ChaCha8{key: seed}
	c.fillBatch()
	return c
}

func (c *ChaCha8) fillBatch()

// Seed puts c in the state that NewChaCha8 gives.
func (c *ChaCha8) Seed(seed [32]byte) { *c = *NewChaCha8(seed) }

// Uint64 returns the next 64 bits.
func (c *ChaCha8) Uint64() uint64

// Read fills p with random bytes. It never fails.
func (c *ChaCha8) Read(p []byte) (n int, err error) {
	n = copy(p, c.spare)
	c.spare = c.spare[n:]
	var number [8]byte
	for n < len(p) {
		bits := c.Uint64()
		for i := range number {
			number[i] = byte(bits >> (8 * i))
		}
		taken := copy(p[n:], number[:])
		n, c.spare = n+taken, number[taken:]
	}
	return n, nil
}

// AppendBinary appends the state of c to b.
func (c *ChaCha8) AppendBinary(b []byte) ([]byte, error) {
	if len(c.spare) > 0 {
		b = append(append(append(b, spareTag...), byte(len(c.spare))), c.spare...)
	}
	return append(appendWord(append(b, chaCha8Tag...), c.used), c.key[:]...), nil
}

// MarshalBinary returns the state of c.
func (c *ChaCha8) MarshalBinary() ([]byte, error) { return c.AppendBinary(nil) }

// UnmarshalBinary restores a state that MarshalBinary returned.
func (c *ChaCha8) UnmarshalBinary(data []byte) error {
	var spare []byte
	data, hasSpare := cutTag(data, spareTag)
	if hasSpare {
		if len(data) == 0 || int(data[0]) >= len(data) {
			return errors.New("invalid ChaCha8 Read buffer encoding")
		}
		end := 1 + int(data[0])
		spare, data = append(spare, data[1:end]...), data[end:]
	}
	state, tagged := cutTag(data, chaCha8Tag)
	if !tagged || len(state) != 8+len(c.key) || readWord(state) > batchNumbers {
		return errors.New("invalid ChaCha8 encoding")
	}
	c.Seed([32]byte(state[8:]))
	c.used, c.spare = readWord(state), spare
	return nil
}
