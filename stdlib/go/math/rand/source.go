package rand

// A Source yields uniformly distributed numbers in [0, 1<<63). One goroutine may use it at a time.
type Source interface {
	Int63() int64
	Seed(seed int64)
}

// A Source64 is a Source that can also yield 64 bits at once.
type Source64 interface {
	Source
	Uint64() uint64
}

// NewSource returns a Source64 whose numbers depend only on seed.
func NewSource(seed int64) Source {
	source := new(laggedFibonacci)
	source.Seed(seed)
	return source
}

// In this generator each number is the sum of the 607th and the 273rd before it.
type laggedFibonacci struct {
	history [607]uint64
	oldest  uint64
}

func (source *laggedFibonacci) Seed(seed int64)
func (source *laggedFibonacci) Uint64() uint64
func (source *laggedFibonacci) Int63() int64
