// An interpreted string stays on its line.
package main

var greeting = "hello

func main() {}
