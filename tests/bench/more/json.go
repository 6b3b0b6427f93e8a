// Encoding nested structs as JSON and decoding them again.
package main

import (
	"encoding/json"
	"fmt"
)

type line struct {
	Item     string  `json:"item"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}

type order struct {
	ID    int      `json:"id"`
	Paid  bool     `json:"paid"`
	Tags  []string `json:"tags,omitempty"`
	Lines []line   `json:"lines"`
}

func main() {
	orders := make([]order, 200)
	for i := range orders {
		orders[i] = order{ID: i, Paid: i%3 == 0, Tags: []string{"web", "gift"}[:i%3]}
		for j := range 4 {
			orders[i].Lines = append(orders[i].Lines, line{fmt.Sprint("item ", j), i + j, float64(j) * 1.25})
		}
	}
	size, quantity := 0, 0
	for range 80 {
		text, err := json.Marshal(orders)
		if err != nil {
			panic(err)
		}
		var back []order
		if err := json.Unmarshal(text, &back); err != nil {
			panic(err)
		}
		size += len(text)
		quantity += back[199].Lines[3].Quantity
	}
	fmt.Println(size, quantity)
}
