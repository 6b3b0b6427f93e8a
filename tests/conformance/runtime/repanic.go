// A value that is recovered and raised again is reported once.
package main

import "errors"

func main() {
	defer func() { panic(recover()) }()
	panic(errors.New("disk full"))
}
