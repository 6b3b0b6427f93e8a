package stock

import (
	"sync"
	"testing"
)

func TestOther(t *testing.T) { panic("only the test that is named runs") }

func TestLastItem(t *testing.T) {
	var shelf Shelf
	shelf.items.Store(1)
	var buyers sync.WaitGroup
	buyers.Go(func() { shelf.Take("buyer") })
	buyers.Go(func() { shelf.Take("buyer") })
	buyers.Wait()
	if shelf.items.Load() < 0 {
		panic("oversold") // panic
	}
}
