package testing

import (
	"fmt"
	"reflect"
	"slices"
)

// InternalFuzzTarget names a fuzz test, for the main package that `minigo test` writes.
type InternalFuzzTarget struct {
	Name string
	Fn   func(f *F)
}

// F is what a fuzz test uses to list its seeds and give its target. minigo runs the target on
// each seed that Add gave. It makes up no inputs, and does not read testdata/fuzz.
type F struct {
	*node
	test  *T
	seeds [][]reflect.Value
}

func (target InternalFuzzTarget) asTest() InternalTest {
	return InternalTest{target.Name, func(t *T) { target.Fn(&F{node: &t.node, test: t}) }}
}

// Add adds a seed: one value for each of the target's parameters after the first.
func (f *F) Add(args ...any) {
	var seed []reflect.Value
	for _, arg := range args {
		switch arg.(type) {
		case []byte, string, bool, float32, float64, int, int8, int16, int32, int64,
			uint, uint8, uint16, uint32, uint64:
			seed = append(seed, reflect.ValueOf(arg))
		default:
			panic(fmt.Sprintf("testing: unsupported type to Add %T", arg))
		}
	}
	f.seeds = append(f.seeds, seed)
}

// Fuzz runs ff, a function of a *T and a seed's values, as a subtest for each seed.
func (f *F) Fuzz(ff any) {
	target := reflect.ValueOf(ff)
	if target.Kind() != reflect.Func {
		panic("testing: F.Fuzz must receive a function")
	}
	parameters := slices.Collect(target.Type().Ins())
	if len(parameters) < 2 || parameters[0] != reflect.TypeFor[*T]() {
		panic("testing: fuzz target must receive at least two arguments, where the first argument is a *T")
	}
	for i, seed := range f.seeds {
		var types []reflect.Type
		for _, value := range seed {
			types = append(types, value.Type())
		}
		if !slices.Equal(types, parameters[1:]) {
			f.Fatalf("mismatched types in corpus entry: %v, want %v", types, parameters[1:])
		}
		f.test.Run(fmt.Sprintf("seed#%d", i), func(t *T) {
			target.Call(append([]reflect.Value{reflect.ValueOf(t)}, seed...))
		})
	}
}
