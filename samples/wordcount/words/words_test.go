package words

import (
	"slices"
	"testing"
)

func TestIn(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"empty", "", nil},
		{"punctuation", "Hello, world!", []string{"hello", "world"}},
		{"other alphabets", "Ωμέγα 42 Café", []string{"ωμέγα", "café"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := slices.Collect(In(test.text)); !slices.Equal(got, test.want) {
				t.Errorf("In(%q) yields %q, want %q", test.text, got, test.want)
			}
		})
	}
}

func BenchmarkIn(b *testing.B) {
	for b.Loop() {
		for range In("The quick brown fox jumps over the lazy dog.") {
		}
	}
}
