// A function with results ends in a terminating statement.
package main

func empty() int {}

func noElse(b bool) int {
	if b {
		return 1
	}
}

func broken() int {
	for {
		break
	}
}

func brokenByLabel() int {
outer:
	for {
		for {
			break outer
		}
	}
}

func noDefault(n int) int {
	switch n {
	case 1:
		return 1
	}
}

func hiddenPanic() int {
	panic := func(string) {}
	panic("")
}

func sound(n int) int {
	switch n {
	case 1:
		fallthrough
	case 2:
		select {}
	default:
		for {
			switch {
			default:
				break
			}
		}
	}
}

func main() {}
