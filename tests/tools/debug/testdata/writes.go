package main

import (
	"encoding/json"
	"strconv"
)

func main() {
	prices := map[string]int{}
	prices["tea"] = 2
	done := make(chan bool)
	go func() {
		for i := range 100 {
			if i == 40 {
				prices["tea"]++
			}
			prices[strconv.Itoa(i)] = i
		}
		done <- true
	}()
	<-done
	var order struct{ Items []int }
	json.Unmarshal([]byte(`{"Items": [4, 5]}`), &order)
	println(len(prices), len(order.Items)) // end
}
