// A jump needs somewhere to go, and may not skip a declaration or enter a block.
package main

func misplaced() {
	break
	continue
	fallthrough
	for {
		func() { break }()
	}
	switch {
	case true:
		continue
		if true {
			fallthrough
		}
	default:
		fallthrough
	}
	switch any(1).(type) {
	case int:
		fallthrough
	default:
	}
}

func labels() {
twice:
twice:
	goto twice
	goto nowhere
block:
	{
		break block
	}
choice:
	switch {
	default:
		continue choice
	}
	for {
		break nowhere
		continue choice
		break later
	}
later:
	for {
	}
}

func main() {
	goto over
	n := 1
	_ = n
over:
	goto inside
	{
	inside:
	}
	{
	earlier:
	}
	goto earlier
}
