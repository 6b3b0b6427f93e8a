// The report starts with the oldest panic, even one that was recovered, and names a value's type.
package main

type Celsius float64

func main() {
	defer func() {
		recover()
		panic("second")
	}()
	panic(Celsius(36.6))
}
