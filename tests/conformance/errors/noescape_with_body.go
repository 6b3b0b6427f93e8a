// Only a function without a body can promise that its arguments do not escape.
package main

//go:noescape
func keep(p *int) {}

func main() {}
