// Functions main and init take nothing and give nothing, and init cannot be named.
package main

func init(int)     {}
func init[T any]() {}
func init()
func generic[T any]()

func main() int {
	init()
	return 0
}
