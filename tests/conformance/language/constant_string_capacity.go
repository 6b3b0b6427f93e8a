// A slice made from a constant string has no spare capacity, so two appends to it do not collide.
package main

import "fmt"

func main() {
	bytes, runes := []byte("hello"), []rune("héllo")
	fmt.Println(cap(bytes), cap(runes), cap([]byte("")))
	first, second := append(bytes, '1'), append(bytes, '2')
	fmt.Println(string(first), string(second))
	third, fourth := append(runes, '3'), append(runes, '4')
	fmt.Println(string(third), string(fourth))
}
