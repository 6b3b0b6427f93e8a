// An Error method that panics while a panic is being reported is a fatal error.
package main

type Broken struct{}

func (Broken) Error() string { panic("no text") }

func main() { panic(Broken{}) }
