// Fscan reads the same words through a bufio.Reader, wherever the buffer ends and whatever space or
// bytes they hold.
package main

import (
	"bufio"
	"fmt"
	"strings"
)

func main() {
	const input = "one  世界\u00a0two\u2003\xff\xfe a\xe4\xb8 crossing\u3000the\r\nbuffer's\u0085end 12\u20280x1f 1.5\u00a07é"
	for _, size := range []int{16, 17, 18, 4096} {
		source := bufio.NewReaderSize(strings.NewReader(input), size)
		for range 9 {
			var word string
			fmt.Fscan(source, &word)
			fmt.Printf("%+q ", word)
		}
		var a, b, c int
		var x float64
		var rest string
		n, err := fmt.Fscan(source, &a, &b, &x, &c, &rest)
		fmt.Println(n, err, a, b, x, c, rest)
	}
}
