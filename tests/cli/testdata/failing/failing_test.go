// Tests that pass, fail and skip in every way. The .txt files beside this one hold what `go test`
// and `go test -v` print for it, with each time replaced by TIME.
package failing

import (
	"fmt"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	fmt.Println("setting up")
	m.Run()
}

func complain(t *testing.T) {
	t.Helper()
	t.Errorf("reported at the caller\nand on a second line")
}

func TestSubtests(t *testing.T) {
	t.Log("first")
	fmt.Println("printed directly")
	complain(t)
	t.Cleanup(func() { t.Log("cleaned up last, with", t.Context().Err()) })
	t.Cleanup(func() { t.Fatal("a cleanup that stops does not stop the others") })
	t.Run("same name", func(t *testing.T) {
		t.Run("deep", func(t *testing.T) {
			t.Fatal("stops here")
			t.Log("never seen")
		})
	})
	t.Run("same name", func(t *testing.T) { t.Skip("skipped") })
	t.Run("", func(t *testing.T) {
		t.Attr("key", "value")
		fmt.Fprint(t.Output(), "no newline")
	})
	t.Run("helper", complain)
	t.Log("last")
}

func TestParallel(t *testing.T) {
	t.Parallel()
	t.Run("child", func(t *testing.T) {
		t.Parallel()
		t.Error("runs after its parent's body")
	})
	t.Log("end of the body")
}

func TestEnvironmentIsRestored(t *testing.T) {
	var folder string
	t.Run("change", func(t *testing.T) {
		folder = t.TempDir()
		t.Chdir(folder)
		t.Setenv("FAILING_TEST", "set")
	})
	_, gone := os.Stat(folder)
	_, here := os.Stat("go.mod")
	if gone == nil || here != nil || os.Getenv("FAILING_TEST") != "" || !testing.Testing() {
		t.Error("not restored:", gone, here)
	}
}

func FuzzSeeds(f *testing.F) {
	f.Add(1, "odd")
	f.Add(2, "even")
	f.Fuzz(func(t *testing.T, n int, kind string) {
		if n%2 == 0 {
			t.Error(n, "is", kind)
		}
	})
}

func Example_wrong() {
	fmt.Println(1 + 2)
	// Output: 4
}

func Example_unordered() {
	fmt.Println("a\nb")
	// Unordered output:
	// b
	// a
}

func Example_neverRun() {
	panic("an example with no Output comment is only compiled")
}
