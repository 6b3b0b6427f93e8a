// Only declarations stand outside functions.
package main

count := 1

func main() {}
