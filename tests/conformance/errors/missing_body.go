// A function must have a body.
package main

func nothing()

func main() {}
