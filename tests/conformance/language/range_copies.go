// A range expression is evaluated once. An array is copied, and the elements of a slice are not.
package main

import "fmt"

func main() {
	array := [3]int{1, 2, 3}
	for i, v := range array {
		array[2] = 9
		fmt.Print(i, v, " ")
	}
	for _, v := range &array {
		array[2] = 4
		fmt.Print(v, " ")
	}
	s := []int{1, 2}
	for i, v := range s {
		s[1] = 5
		s = append(s, v)
		i += 10
		fmt.Print(i, v, " ")
	}
	var none *[2]int
	for i := range none {
		fmt.Print(i, " ")
	}
	i, x := 0, []int{0, 0, 0}
	for i, x[i] = range []int{7, 8, 9} {
	}
	fmt.Println(s, i, x)
	for i, r := range "a\xffé" {
		fmt.Print(i, r, " ")
	}
	for n := range uint8(2) {
		fmt.Printf("%T %[1]v\n", n)
	}
}
