// One mistake makes one message, however often its result is used.
package main

import "fmt"

type broken struct {
	missing
	field unknown
}

func main() {
	value := undefined()
	sum := value + 1
	var b broken
	b.field.method(sum[0], b.promoted)
	var _ fmt.Stringer = b
	for key, element := range value {
		fmt.Println(key, *element, len(sum))
	}
	switch kind := value.(type) {
	case int:
		fmt.Println(kind)
	}
	var items []absent
	items = append(items, absent{1, value})
}
